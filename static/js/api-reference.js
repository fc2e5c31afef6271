const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: false, // it puts a link inside a button, which screen readers cannot reach
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // it would ask another host
  syntaxHighlight: false,
});

// Examples scroll, so the keyboard must be able to reach them.
new MutationObserver(() => {
  for (const example of reference.querySelectorAll("pre:not([tabindex])")) example.tabIndex = 0;
}).observe(reference, { childList: true, subtree: true });
