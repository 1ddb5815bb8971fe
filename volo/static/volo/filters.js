// Back can bring a page back just as it was left, with choices that its results do not reflect.
// `autocomplete="off"` sees to a page that is drawn afresh, and this to one that the browser kept.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.querySelectorAll("form[autocomplete=off]").forEach((form) => form.reset());
});
