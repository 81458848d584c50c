// The links of `[data-switches]` lead to other shapes of their form. What was typed goes along.

const KEY = `typed at ${location.pathname}`;

const links = document.querySelector("[data-switches]");
const fields = links.closest("form").querySelectorAll("select, input:not([type=hidden])");
// It also holds the fields that this shape lacks, for the way back.
const typed = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
sessionStorage.removeItem(KEY);

function place(field) {
  const { type, name, value } = field;
  if (type === "checkbox") return [`${name}=${value}`, "checked"];
  // Templates use one name for unlike numbers, and each must keep its own defaults.
  return [field.closest(".numbers") ? `${name} from ${field.defaultValue}` : name, "value"];
}

for (const field of fields) {
  const [key, property] = place(field);
  if (key in typed) field[property] = typed[key];
}

links.addEventListener("click", (event) => {
  // A link that opens elsewhere would leave the values behind for this tab's next visit.
  if (!event.target.closest("a") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const field of fields) {
    const [key, property] = place(field);
    typed[key] = field[property];
  }
  sessionStorage.setItem(KEY, JSON.stringify(typed));
});
