// What every page does: the menu closes as menus do, and a double click sends a form once.

const RESEND_AFTER_MS = 5000;

const menu = document.querySelector(".menu");

document.addEventListener("click", (event) => {
  if (menu?.open && !menu.contains(event.target)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  // No event tells of a request that the user stopped.
  setTimeout(() => (form.ariaBusy = null), RESEND_AFTER_MS);
});
