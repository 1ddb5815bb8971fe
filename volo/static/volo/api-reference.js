// A file of its own, because the content security policy allows no inline script.
const reference = document.getElementById("reference");
SwaggerUIBundle({ domNode: reference, url: reference.dataset.schema, deepLinking: true, validatorUrl: null });
