// Keys for a work queue's buttons, which all work without this.
{
  // The next item's button is where this one's was, so the second half of a double press would decide it unread.
  const DOUBLE_PRESS_MS = 400;
  const isTyping = (field) => field.isContentEditable || field.matches("textarea, select, input:not([type=checkbox], [type=radio])");

  document.documentElement.classList.add("has-keys");

  addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key?.toLowerCase());
    if (!control) return;
    event.preventDefault();
    if (control.matches("button")) {
      if (Date.now() - sessionStorage.getItem("volo.pressed") < DOUBLE_PRESS_MS) return;
      sessionStorage.setItem("volo.pressed", Date.now());
    }
    control.click();
  });

  document.querySelector(".decisions .buttons")?.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  // A page that the browser kept whole does not know what has been decided since.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
