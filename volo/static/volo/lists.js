// Gives each cell of a list its column's name, which a phone shows beside it in place of the table's head.
{
  const names = [...document.querySelectorAll("#result_list thead th")].map((th) => th.querySelector(".text").textContent.trim());
  for (const cell of document.querySelectorAll("#result_list tbody td:not(.action-checkbox)")) {
    cell.dataset.label = names[cell.cellIndex];
  }
}
