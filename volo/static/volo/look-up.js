// Fills in a source from a pasted DOI, arXiv id or link.
"use strict";

// `field(name)` finds the box for one of a source's details, and `useExisting` is told of a source already on file.
function watchForSource({ box, address, field, note, useExisting }) {
  const PAUSE_MS = 400;
  let timer;
  const say = (text, isProblem = false) => {
    note.textContent = text;
    note.classList.toggle("problem", isProblem);
  };

  function fill(details) {
    for (const [name, value] of Object.entries(details)) {
      const target = field(name);
      // What the editor typed stays. What an earlier look-up put there does not.
      if (target === box || ["", target.dataset.lookedUp].includes(target.value)) {
        target.value = target.dataset.lookedUp = value;
      }
    }
    say("Filled in from doi.org. Check it against the source.");
  }

  async function lookUp() {
    const text = box.value.trim();
    if (!text) return say("");
    say("Looking it up…");
    const answer = await fetch(`${address}?${new URLSearchParams({ text: text.slice(0, 1000) })}`)
      .then((response) => response.json())
      .catch(() => ({ problem: "The look-up did not answer. Type the details." }));
    if (box.value.trim() !== text) return;
    if (answer.existing) {
      say(`Already on file: ${answer.existing.text}`);
      useExisting?.(answer.existing);
    } else if (answer.details) fill(answer.details);
    else say(answer.problem ?? "Type its details.", "problem" in answer);
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(lookUp, PAUSE_MS);
  });
}

addEventListener("DOMContentLoaded", () => {
  const note = document.querySelector("[data-look-up]");
  const field = (name) => document.getElementById(`id_${name}`);
  if (!note) return;
  for (const box of [field("url"), field("identifier")]) watchForSource({ box, address: note.dataset.lookUp, field, note });
});
