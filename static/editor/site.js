// The editor's requests. Paths are relative to its page.

const csrfToken = document.getElementById("workbench").dataset.csrf;

/** Its message is for the author. */
export class Refusal extends Error {}
export class NoAnswer extends Refusal {}
export class SignedOut extends Refusal {}

/** With a `body` it posts. Gives the response, or throws a `Refusal`. */
export async function ask(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { redirect: "manual", ...post }).catch(() => null);
  if (response?.ok) return response;
  if (!response || response.status >= 500) throw new NoAnswer("The site is not answering. Your draft is kept.");
  // Each sign-in makes a new CSRF token, so this page cannot act for whoever has signed in since.
  if (response.type === "opaqueredirect" || response.status === 403) throw new SignedOut();
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `The site refused that (${response.status}). Reload this page.`);
}

export const askFor = async (path, body) => (await ask(path, body)).json();
