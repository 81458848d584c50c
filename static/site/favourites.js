// Keeps a reader's favourite teams in a cookie of the competition. The server reads it, and so
// puts them above every page of a table, with no account.

const MAX_FAVOURITES = 20;
const YEAR_S = 365 * 24 * 3600;
const path = location.pathname.match(/^\/competitions\/[^/]+\//)[0];

const stored = () => document.cookie.match(/(?:^|; )favourites=([\d.]+)/)?.[1].split(".") ?? [];

function store(ids) {
  document.cookie = `favourites=${ids.join(".")}; path=${path}; max-age=${YEAR_S}; samesite=lax`;
  for (const star of document.querySelectorAll("[data-favourite]")) {
    star.ariaPressed = ids.includes(star.dataset.favourite);
  }
}

document.addEventListener("click", (event) => {
  const id = event.target.dataset.favourite;
  if (!id) return;
  const others = stored().filter((each) => each !== id);
  store(event.target.ariaPressed === "true" ? others : [id, ...others].slice(0, MAX_FAVOURITES));
});

// Safari forgets a script's cookie after a week, unless it is set again.
if (stored().length) store(stored());
