// Keeps what an editor typed through Back and reload.
//
// A browser fetches the page afresh and puts back only the visible fields, by position, over hidden fields and rows
// that may have changed. So that is turned off, and each form is kept whole instead: hidden fields, rows and all.
{
  const CSRF = "csrfmiddlewaretoken";
  const KEY = "_form_key";
  const DOUBLE_CLICK_MS = 2000;

  const wasPosted = document.currentScript.dataset.method === "POST";
  const { account } = document.currentScript.dataset;
  const cameBack = ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const forms = [...document.querySelectorAll("#content form[method=post]:not(#login-form, [data-holds-no-text])")];
  const touched = new Set();
  let sentAt = -Infinity;

  const addressOf = (form) => new URL(form.getAttribute("action") ?? "", location.href).href;
  // The server can draw a model's own form again, with any number of rows.
  const isResumable = (form) => form.querySelector("[data-resumable]") !== null;
  // Whoever signs in next in this tab gets none of it.
  const shelf = () => `${history.state?.kept}.${account}`;
  const hidden = (name, value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });

  function touch(form) {
    // Ticks in a list are not work, and must never come back over rows that nobody has seen.
    if (form.id === "changelist-form" || !forms.includes(form)) return;
    // This also makes the entry a GET, so that coming back to it sends nothing. A resumed form keeps its old key.
    const kept = history.state?.kept ?? `volo.form.${Date.now()}.${Math.random()}`;
    if (!touched.size) history.replaceState({ kept }, "");
    touched.add(form);
  }

  function keep() {
    if (!touched.size) return;
    const kept = [...touched].map((form) => {
      const data = new FormData(form);
      for (const field of form.querySelectorAll("[type=password], [type=file]")) data.delete(field.name);
      data.set(KEY, data.get(KEY) || data.get(CSRF));
      data.delete(CSRF);
      return { address: addressOf(form), resumable: isResumable(form), values: [...data] };
    });
    sessionStorage.setItem(shelf(), JSON.stringify(kept));
  }

  function resume({ address, values }, token) {
    const form = Object.assign(document.createElement("form"), { method: "post", action: address });
    for (const [name, value] of [...values, [CSRF, token], ["_resume", "1"]]) form.append(hidden(name, value));
    // The old form is hidden, not removed, because the admin's own scripts may still be looking for it.
    Object.assign(document.querySelector("#content"), { hidden: true }).append(form);
    // Sent before the page has loaded, so that the answer takes this entry's place in the history.
    HTMLFormElement.prototype.submit.call(form);
  }

  function refill(form, { values }) {
    form.append(hidden(KEY, ""));
    for (const field of form.querySelectorAll("input[name], select[name], textarea[name]")) {
      if (field.name === "_drawn_for") continue;
      const kept = values.filter(([name]) => name === field.name).map(([, value]) => value);
      if (["checkbox", "radio"].includes(field.type)) field.checked = kept.includes(field.value);
      else if (field.options) for (const option of field.options) option.selected = kept.includes(option.value);
      else if (kept.length) field.value = kept[0];
    }
    touch(form);
  }

  function restore() {
    for (const kept of JSON.parse(sessionStorage.getItem(shelf()) ?? "[]")) {
      const form = forms.find((each) => addressOf(each) === kept.address);
      if (kept.resumable && forms.length) resume(kept, forms[0].elements[CSRF].value);
      else if (form) refill(form, kept);
    }
  }

  for (const form of forms) {
    form.setAttribute("autocomplete", "off");
    if (wasPosted && form.querySelector("textarea, select, input:not([type=hidden])")) touch(form);
    // Autocomplete boxes and the calendar change a field without an event of the browser's own.
    const opened = () => new URLSearchParams(new FormData(form)).toString();
    addEventListener("load", () => {
      const atFirst = opened();
      addEventListener("beforeunload", () => opened() !== atFirst && touch(form));
    });
    form.addEventListener("input", () => touch(form));
    form.addEventListener("submit", (event) => {
      // The server would act only once, but the first answer may be the only one that shows a secret.
      if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) return event.preventDefault();
      sentAt = event.timeStamp;
      touch(form);
    });
  }
  for (const error of document.querySelectorAll("details .errorlist")) error.closest("details").open = true;
  if (cameBack && !wasPosted) restore();
  addEventListener("pagehide", keep);
  // A page that the browser kept whole does not know what has been saved since.
  addEventListener("pageshow", (event) => event.persisted && touched.size && location.reload());
}
