// The assessment screen works without this. It keeps the preview, the grid and the cards in step with what is typed.
{
  const PREVIEW_AFTER_MS = 900;

  const form = document.querySelector("form.assessment");
  const frame = form?.querySelector("iframe");
  const all = (selector, within = form) => [...within.querySelectorAll(selector)];
  let timer, latest;

  function name(card) {
    const { row } = card.dataset;
    const title = form.elements[`${row}-title`].value.trim();
    const ticked = all(`.statement-grid [name=${row}-statements]:checked`);
    card.classList.toggle("titled", title !== "");
    if (title) for (const label of all(`[data-title-of=${row}]`)) label.textContent = title;
    for (const cell of all(`[data-column=${row}]`)) cell.hidden = !title && !ticked.length && card.matches(".spare");
    if (!form.querySelector(`[data-column=${row}]`)) return;
    const item = (box) => Object.assign(document.createElement("li"), { textContent: wording(box) });
    card.querySelector(".covers").replaceChildren(...ticked.map(item));
  }

  const wording = (box) => document.getElementById(`statement-${box.value}`).textContent;

  function follow() {
    all(".card").forEach(name);
    for (const row of all(".statement-grid tbody tr")) {
      row.querySelector(".uncovered").hidden = row.querySelector(":checked") !== null;
    }
  }

  async function preview() {
    const status = form.querySelector(".preview [role=status]");
    const body = new URLSearchParams(new FormData(form));
    // A preview is nothing to bring back after signing in.
    body.delete("_drawn_for");
    const asked = (latest = fetch(frame.src, { method: "POST", body }));
    const response = await asked.catch(() => null);
    const text = await response?.text();
    if (asked !== latest) return;
    if (!response?.ok || response.redirected) {
      status.textContent = `Not up to date. ${response?.status === 422 ? text : "Save to see it."}`;
      return;
    }
    // Only the body, so that the page keeps its place and Back gains no step.
    frame.contentDocument.body.replaceWith(new DOMParser().parseFromString(text, "text/html").body);
    status.textContent = "";
  }

  function previewSoon() {
    clearTimeout(timer);
    if (frame) timer = setTimeout(preview, PREVIEW_AFTER_MS);
  }

  function showInPreview({ target }) {
    const card = target.closest(".card");
    const page = frame?.contentDocument;
    const position = all(".card.titled").indexOf(card);
    const task = card && (page?.getElementById(`task-${card.dataset.slug}`) ?? page?.querySelectorAll(".task")[position]);
    task?.closest("details")?.setAttribute("open", "");
    if (task) frame.contentWindow.scrollBy({ top: task.getBoundingClientRect().top });
    else if (target.closest("#occupation")) frame?.contentWindow.scrollTo({ top: 0 });
  }

  function move(button) {
    const card = button.closest(".card");
    if (button.dataset.move === "up") card.previousElementSibling?.before(card);
    else card.nextElementSibling?.after(card);
    button.focus();
    form.dispatchEvent(new Event("input"));
  }

  // The site refuses to be framed, so a link in the preview opens in a tab of its own.
  function adoptFrame() {
    frame.contentDocument.addEventListener("submit", (event) => event.preventDefault());
    frame.contentDocument.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]:not([href^='#'])");
      if (link) link.target = "_blank";
    });
    if ("unsaved" in frame.dataset) preview();
  }

  if (form) {
    follow();
    form.addEventListener("input", (event) => {
      follow();
      if (event.target.name !== "note") previewSoon();
    });
    form.addEventListener("submit", () => clearTimeout(timer));
    // The next draft has its buttons in the same place, where the second half of a double click would publish it unread.
    form.querySelector(".decision")?.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    form.addEventListener("focusin", showInPreview);
    for (const button of all("[data-move]")) {
      button.hidden = false;
      button.addEventListener("click", () => move(button));
    }
    form.querySelector("[data-first-error]")?.addEventListener("click", (event) => {
      event.preventDefault();
      form.querySelector(".errors :is(input, textarea, select)")?.focus();
    });
    if (frame) addEventListener("load", adoptFrame);
  }
}
