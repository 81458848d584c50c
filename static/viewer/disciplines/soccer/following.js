// The task of following the ball. Each seat has a ball of its own; only ghosts make several seats.

import { apart } from "../../geometry.js";
import { livery } from "../../liveries.js";
import { trace } from "../../painting.js";
import { resultText, teller } from "../../story/telling.js";

const FAILED = "Controller failed";

const squareMetres = (value) => `${value.toFixed(3)}\u00a0m²`;

export function following({ names, scene: { follow } }) {
  const cast = names.flatMap((_, seat) => {
    const [kit, ballRow] = [livery(seat, names), 2 * seat + 1];
    return [{ seat, kit, number: kit.number, ballRow }, { ballRow }];
  });

  function runsOf(rows) {
    const runs = names.map((_, seat) => {
      const [robot, ball] = rows.slice(2 * seat);
      const note = ball.forfeited ? FAILED : `${apart(ball, robot).toFixed(2)} m from the ball`;
      return { seat, robot, ball, note, merit: ball.forfeited ? Infinity : ball.score };
    });
    const positionOf = ({ merit }) => 1 + runs.filter((other) => other.merit < merit).length;
    return runs.map((run) => ({ ...run, position: positionOf(run) }));
  }
  const rankedOf = (rows) => runsOf(rows).sort((a, b) => a.position - b.position);
  const scoreOf = ({ ball }) => (ball.forfeited ? FAILED : squareMetres(ball.score));

  const scenario = ({ number }) => ({
    label: "Scenario",
    tone: "call",
    weight: 1,
    text: `${number} of ${follow.scenarios}`,
  });

  return {
    cast,
    columns: ["Score"],
    tell: teller({ scenario }, names),
    order: (rows) =>
      rankedOf(rows).map(({ seat, position, ball, note }) => ({
        seat,
        place: position,
        cells: [ball.score.toFixed(3)],
        note,
        out: Boolean(ball.forfeited),
      })),
    progress(rows) {
      const latest = Math.max(...runsOf(rows).map(({ ball }) => ball.placed));
      return `Scenario ${latest + 1}/${follow.scenarios}`;
    },
    readout(rows, seat) {
      const { note, ball } = runsOf(rows)[seat];
      return `${note} · ${squareMetres(ball.score)} so far`;
    },
    summary: ({ rows }) => ({
      scores: runsOf(rows).map(scoreOf),
      remark: "Squared distance to the ball, summed. Lower is better.",
      isPlain: true,
    }),
    result(rows) {
      const [first, second] = rankedOf(rows);
      if (first.ball.forfeited) return FAILED;
      return resultText(names, [first, second], "scored", scoreOf(first));
    },

    /** The distance that is being squared. */
    under(ctx, { scale }, { rows }) {
      Object.assign(ctx, { strokeStyle: "rgb(255 255 255 / 0.6)", lineWidth: 1.5 / scale });
      ctx.setLineDash([5 / scale, 4 / scale]);
      ctx.beginPath();
      for (const { robot, ball } of runsOf(rows)) trace([ball, robot], ctx);
      ctx.stroke();
    },
  };
}
