// Decides leads with no page load, and gives the inbox its keys. Every button works without this.
{
  // A decided lead folds, which can bring another's button under the second half of a double tap.
  const DOUBLE_TAP_MS = 500;
  const FAILED = "That was not saved. Press again, or reload the page.";
  const MERGED = "It has been merged into another lead for the same document, so nothing was done.";

  const list = document.querySelector(".leads");
  const count = document.querySelector("#count");
  const rows = () => [...list.children];
  const isListed = (row) => row.dataset.status === (list.dataset.status ?? row.dataset.status);
  const isWaiting = (row) => isListed(row) && !row.ariaBusy;
  const elsewhere = count && count.dataset.count - rows().filter(isListed).length;
  // The ids of the rows that were decided here, latest last.
  const decided = [];
  let current = null;
  let tappedAt = -Infinity;
  // One request at a time, so that presses take effect in their order.
  let turn = Promise.resolve();
  const inTurn = (step) => (turn = turn.then(step));

  function choose(row, { show = true } = {}) {
    current?.classList.remove("current");
    current = row ?? null;
    current?.classList.add("current");
    if (!show) return;
    const target = current ?? document.querySelector("#onwards");
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "nearest" });
  }

  function isOnScreen(row) {
    const { top, bottom } = row.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  const waitingAfter = (row) => rows().slice(rows().indexOf(row) + 1).find(isWaiting);

  function replace(fresh) {
    const old = document.getElementById(fresh.id);
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(fresh);
    // It stays the current one, so that a key meant for it does not fall on the next.
    if (old === current) choose(fresh, { show: false });
    if (hadFocus) fresh.focus({ preventScroll: true });
  }

  async function send(id, address, body) {
    body.set("listed", rows().map((row) => row.dataset.listed).join(" "));
    let failure = FAILED;
    try {
      const answer = await fetch(address, { method: "POST", body, headers: { "X-Requested-With": "fetch" } });
      // The sign-in has ended.
      if (answer.redirected) return location.reload();
      if (answer.ok) {
        const fresh = [...new DOMParser().parseFromString(await answer.text(), "text/html").querySelectorAll(".lead")];
        fresh.forEach(replace);
        failure = fresh.some((row) => row.id === id) ? "" : MERGED;
      }
    } catch {
      // The row says so.
    }
    const row = document.getElementById(id);
    row.ariaBusy = null;
    if (failure) row.querySelector(".notice").textContent = failure;
    if (count) count.textContent = (elsewhere + rows().filter(isListed).length).toLocaleString("en-GB");
  }

  function request(button) {
    const row = button.closest(".lead");
    const body = new URLSearchParams(new FormData(button.form, button));
    row.ariaBusy = "true";
    return () => send(row.id, button.form.action, body);
  }

  function press(button, { byKey }) {
    const row = button.closest(".lead");
    if (row.ariaBusy) return;
    inTurn(request(button));
    const movesOn = ["keep", "dismiss"].includes(button.value);
    if (movesOn) decided.push(row.id);
    choose(movesOn ? waitingAfter(row) : row, { show: byKey });
  }

  // Only where the row offers it, which is never for a colleague's decision.
  function undo() {
    const id = decided.pop() ?? current?.id;
    inTurn(() => {
      const row = document.getElementById(id);
      if (!row) return;
      choose(row);
      const button = row.querySelector("[value=undo]");
      return button && request(button)();
    });
  }

  list.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const row = event.target.closest(".lead");
    if (!button) return row && choose(row, { show: false });
    const byKey = event.detail === 0;
    if (!byKey && event.timeStamp - tappedAt < DOUBLE_TAP_MS) return event.preventDefault();
    if (!byKey) tappedAt = event.timeStamp;
    if (!button.name) return;
    event.preventDefault();
    if (decided.includes(row.id)) decided.splice(decided.indexOf(row.id), 1);
    press(button, { byKey });
  });
  list.addEventListener("focusin", (event) => choose(event.target.closest(".lead"), { show: false }));

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
    const key = event.key?.toLowerCase();
    const step = { arrowdown: 1, arrowup: -1 }[key];
    if (!step && (event.repeat || !["k", "d", "u", "w", "o", "m"].includes(key))) return;
    event.preventDefault();
    if (key === "u") undo();
    // Nothing is decided unseen by somebody who has scrolled away.
    else if (current && !isOnScreen(current)) choose(rows().find(isOnScreen) ?? current);
    else if (step) choose(rows()[Math.max(0, (current ? rows().indexOf(current) : list.children.length) + step)]);
    else current?.querySelector(`[data-key=${key}]`)?.click();
  });

  // Leaving waits for the presses that are still to be sent.
  document.querySelector("#onwards")?.addEventListener("click", (event) => {
    if (!list.querySelector("[aria-busy]")) return;
    event.preventDefault();
    inTurn(() => event.target.click());
  });
  addEventListener("beforeunload", (event) => list.querySelector("[aria-busy]") && event.preventDefault());
  // A page that the browser kept whole does not know what has been decided since.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  document.querySelector(".keys")?.removeAttribute("hidden");
  choose(rows().find(isWaiting), { show: false });
}
