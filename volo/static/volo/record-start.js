// Begins a record as soon as its link is pasted or its file is chosen.
"use strict";

{
  const form = document.getElementById("start");
  const { link, file } = form.elements;
  // With the fold open, there may be more to type first.
  const start = () => form.querySelector("details").open || form.requestSubmit();

  link.addEventListener("input", ({ inputType }) => {
    if (inputType === "insertFromPaste" && /https?:\/\/|^\S+$/.test(link.value.trim())) start();
  });
  file.addEventListener("change", () => file.files.length && start());
  form.addEventListener("submit", () => {
    form.querySelector("[role=status]").textContent = "Getting the source. A slow site can take half a minute.";
  });
}
