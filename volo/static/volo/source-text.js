// In the frame beside a record's form: hands the form a number that the editor picks. The server has marked them all.
"use strict";

{
  const QUOTE_LIMIT = 500;
  const article = document.querySelector("article");
  const choice = document.getElementById("choice");
  const marksIn = (element) => [...element.querySelectorAll("mark")];

  function take(mark, selected = "") {
    const { quote, of } = mark.dataset;
    const value = mark.textContent;
    const isQuotable = selected.includes(value) && selected !== value && selected.length <= QUOTE_LIMIT;
    const { where } = mark.closest("p").dataset;
    const detail = { value, of, where, quote: isQuotable ? selected : quote, source: article.dataset.source };
    mark.classList.add("taken");
    choice.replaceChildren();
    frameElement.dispatchEvent(new CustomEvent("measure", { detail }));
  }

  function offer(marks, selected) {
    const buttons = marks.map((mark) => {
      const onclick = () => take(mark, selected);
      return Object.assign(document.createElement("button"), { className: "button", textContent: mark.textContent, onclick });
    });
    choice.replaceChildren(...(marks.length ? [marks.length > 1 ? "Add which number?" : "Add this number?", ...buttons] : []));
  }

  function watchText() {
    document.getElementById("how").hidden = false;
    for (const mark of marksIn(article)) Object.assign(mark, { role: "button", tabIndex: 0 });
    article.addEventListener("keydown", (event) => {
      if (!event.target.matches("mark") || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      take(event.target);
    });
    article.addEventListener("click", ({ target }) => {
      if (!getSelection().isCollapsed) return;
      const marks = target.matches("mark") ? [target] : target.matches("span") ? marksIn(target) : [];
      if (marks.length === 1) take(marks[0]);
      else offer(marks);
    });
    // Selected words may be wanted only for copying, so they add nothing unasked.
    document.addEventListener("selectionchange", () => {
      const selection = getSelection();
      if (selection.isCollapsed) return;
      const marks = marksIn(article).filter((mark) => selection.containsNode(mark.firstChild, true));
      offer(marks, String(selection).replace(/\s+/g, " ").trim());
    });
  }

  // Back is for leaving the form, so turning a page adds nothing to the history.
  function watchTurning() {
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[href^='?']");
      if (!link) return;
      event.preventDefault();
      location.replace(link.href);
    });
    document.querySelector(".turning").addEventListener("submit", (event) => {
      event.preventDefault();
      location.replace(`?${new URLSearchParams(new FormData(event.target))}`);
    });
  }

  // The form around it is drawn again at every save, which must not lose the editor's place.
  function keepPlace() {
    const shelf = `volo.place.${article.dataset.source}`;
    if (location.search) sessionStorage.setItem(shelf, location.search);
    else if (sessionStorage.getItem(shelf)) location.replace(sessionStorage.getItem(shelf));
  }

  if (article && frameElement) {
    keepPlace();
    watchTurning();
    // Either page may load first. A form that can only be looked at never says that it is ready.
    if ("ready" in frameElement.dataset) watchText();
    else frameElement.addEventListener("ready", watchText);
  }
}
