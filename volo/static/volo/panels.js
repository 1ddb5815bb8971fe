// Fetches a filter's choices and counts when its panel is opened. Without this, its link draws the whole list again.
"use strict";

for (const link of document.querySelectorAll("#changelist-filter .uncounted")) {
  const panel = link.closest("details");
  const wording = link.textContent;

  async function fill() {
    if (!panel.open || !link.isConnected || link.textContent !== wording) return;
    link.textContent = "Counting…";
    try {
      const answer = await fetch(link.href, { headers: { "Volo-Panel-Alone": "true" }, redirect: "error" });
      const counted = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(panel.id);
      panel.lastElementChild.replaceWith(counted.lastElementChild);
    } catch {
      // The link still leads to the choices, or to whatever stands in their way, such as signing in again.
      link.textContent = wording;
    }
  }

  panel.addEventListener("toggle", fill);
  // The stock admin has reopened those that were open on the last page.
  fill();
}
