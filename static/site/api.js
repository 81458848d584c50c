// Shows the API's calls. The token that a visitor pastes stays in this page's memory.

const calls = document.getElementById("calls");

SwaggerUIBundle({
  domNode: calls,
  url: calls.dataset.description,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
});
