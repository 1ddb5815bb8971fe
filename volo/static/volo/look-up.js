// Fills in a source from a pasted DOI, arXiv id or link.
"use strict";

// `field(name)` finds the box for one of a source's details, and `useExisting` is told of a source already on file.
// `isSaved` says that the details on the form are a saved source's own, whatever first filled them in.
function watchForSource({ box, address, field, note, useExisting, isSaved }) {
  const PAUSE_MS = 400;
  // What the look-up of the box's text filled in, kept for the tab because the form may be drawn again.
  const memory = () => `volo.look-up.${box.value.trim()}`;
  let filled = JSON.parse((!isSaved && sessionStorage.getItem(memory())) || "{}");
  let timer;
  const say = (text, isProblem = false) => {
    note.textContent = text;
    note.classList.toggle("problem", isProblem);
  };

  function fill(details) {
    // What the editor typed stays, but for an identifier, which would name another document.
    const gives = (name) => name === "identifier" || field(name) === box || !field(name).value;
    filled = Object.fromEntries(Object.entries(details).filter(([name]) => gives(name)));
    for (const [name, value] of Object.entries(filled)) field(name).value = value;
    sessionStorage.setItem(memory(), JSON.stringify(filled));
    say("Filled in from doi.org. Check it against the source.");
  }

  // They are another document's details now, whether or not the new text can be looked up.
  function forget() {
    for (const [name, value] of Object.entries(filled)) {
      if (field(name).value === value) field(name).value = "";
    }
    filled = {};
  }

  async function lookUp() {
    const text = box.value.trim();
    if (!text) return say("");
    say("Looking it up…");
    const answer = await fetch(`${address}?${new URLSearchParams({ text: text.slice(0, 1000) })}`)
      .then((response) => response.json())
      .catch(() => ({ problem: "The look-up did not answer. Type the details." }));
    if (box.value.trim() !== text) return;
    if (Object.keys(answer).length) box.dispatchEvent(new Event("named"));
    if (answer.existing) {
      say(`Already on file: ${answer.existing.text}`);
      useExisting?.(answer.existing);
    } else if (answer.details) fill(answer.details);
    else say(answer.problem ?? "Type its details.", "problem" in answer);
  }

  box.addEventListener("input", () => {
    if ("identifier" in filled && field("identifier") !== box) field("identifier").value = "";
    forget();
    say("");
    clearTimeout(timer);
    timer = setTimeout(lookUp, PAUSE_MS);
  });
  return forget;
}

addEventListener("DOMContentLoaded", () => {
  const note = document.querySelector("[data-look-up]");
  const field = (name) => document.getElementById(`id_${name}`);
  if (!note) return;
  const isSaved = document.querySelector("[name=_opened_with]") !== null;
  const watch = (name) => watchForSource({ box: field(name), address: note.dataset.lookUp, field, note, isSaved });
  // Another identifier is another document. Another link may be only a better one, unless it names a work.
  field("identifier").addEventListener("input", watch("url"));
  field("url").addEventListener("named", watch("identifier"));
});
