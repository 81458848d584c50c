// The buttons, keys and colour scales of the layers that a drawing module declares.

import { add, setText } from "./elements.js";

export function attach({ parts, player, say }) {
  let layers = [];
  let buttons = [];

  function toggle({ name, label }) {
    player.toggleLayer(name);
    say(`${label} ${player.show.layers.has(name) ? "on" : "off"}`);
  }

  function addButton(layer) {
    const button = add(parts.layers, "button", "", layer.label);
    Object.assign(button, { type: "button", title: layer.title, onclick: () => toggle(layer) });
    button.ariaKeyShortcuts = layer.key.toUpperCase();
    return { layer, button, scale: layer.scale && addScale(parts.scales, layer.scale) };
  }

  player.on("show", ({ drawing }) => {
    layers = drawing.layers;
    for (const part of [parts.layers, parts.scales]) part.replaceChildren();
    buttons = layers.map(addButton);
    parts.layers.hidden = !layers.length;
  });

  return {
    get keys() {
      if (!player.show) return [];
      return layers.map((it) => ({ keys: [it.key], label: it.title, action: () => toggle(it) }));
    },
    text(show) {
      for (const { layer, button, scale } of show ? buttons : []) {
        const isOn = show.layers.has(layer.name);
        button.ariaPressed = String(isOn);
        if (scale) scale.hidden = !isOn;
        if (isOn && scale) setText(scale.firstChild, layer.scale.title(show, player.followed));
      }
    },
  };
}

function addScale(parent, { least, most, colours }) {
  const scale = add(parent, "div", "viewer-scale");
  add(scale, "span");
  add(scale, "b", "", least);
  add(scale, "i").style.background = `linear-gradient(to right, ${colours})`;
  add(scale, "b", "", most);
  return scale;
}
