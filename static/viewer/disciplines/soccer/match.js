// What a match of two teams adds to the pitch: the score, the ends, possession and the result.

import { formatTime, shorten } from "../../format.js";
import { brightened } from "../../liveries.js";
import { fillBox, write } from "../../painting.js";
import { calls, scoreText } from "./calls.js";
import { FULL_TIME, GOLDEN_GOAL, PERIODS, SHOOT_OUT, TEAM_SIZE, ballOf } from "./frames.js";
import { heatLayer } from "./heat.js";
import { KITS } from "./kits.js";
import { LETTERING_M } from "./pitch.js";
import { scoreboard } from "./scoreboard.js";

const LEGEND = [
  { tone: "goal", text: "Goal" },
  { tone: "hit", text: "Penalty" },
  { tone: "call", text: "End of a period" },
  { tone: "out", text: "Forfeit" },
];

const BALL_ROW = 2 * TEAM_SIZE;
const ROBOTS = KITS.flatMap((kit, seat) =>
  Array.from({ length: TEAM_SIZE }, (_, at) => ({ seat, kit, number: at + 1, ballRow: BALL_ROW })),
);

const pairOf = (ball, name) => [ball[`${name}_0`], ball[`${name}_1`]];
const hasForfeited = (ball, seat) => Boolean((ball.forfeited >> seat) & 1);

/** Each team's percentage of the time for which one of them had touched the ball last. */
function possession(ball) {
  const [first, second] = pairOf(ball, "held");
  const share = first + second ? Math.round((100 * first) / (first + second)) : 50;
  return [share, 100 - share];
}

/** A seat, or -1 while they are level. */
function leaderOf(ball) {
  const by = (name) => ball[`${name}_0`] - ball[`${name}_1`];
  const lead = hasForfeited(ball, 1) - hasForfeited(ball, 0) || by("goals") || by("shootout");
  return lead ? Number(lead < 0) : -1;
}

export function match(presentation, pitch) {
  const { names, scene, tick_seconds } = presentation;
  const teams = [names[0], names[1] ?? "Standing robots"];
  const clock = (rows) => formatTime(ballOf(rows).clock * tick_seconds);
  const isOver = (ball) => ball.call === FULL_TIME;
  const progress = (rows) => (isOver(ballOf(rows)) ? "Full time" : PERIODS[ballOf(rows).period]);
  const kicks = (ball) => scoreText(pairOf(ball, "shootout"));
  // A decider may go to possession or to lots, so at the end the referee's word counts.
  const winnerOf = (ball) => (isOver(ball) ? ball.awarded : leaderOf(ball));

  function status(ball, seat) {
    if (hasForfeited(ball, seat)) return "Forfeited";
    if (ball.period === SHOOT_OUT) return `Shoot-out: ${ball[`shootout_${seat}`]} scored`;
    return `Attacks to the ${seat === ball.left_seat ? "right" : "left"}`;
  }

  function howWon(ball) {
    const goals = pairOf(ball, "goals");
    if (ball.forfeited) return "by forfeit";
    if (leaderOf(ball) < 0) return ball.held_0 === ball.held_1 ? "by lots" : "on possession";
    const isLevel = goals[0] === goals[1];
    const score = scoreText(pairOf(ball, isLevel ? "shootout" : "goals").sort((a, b) => b - a));
    if (isLevel) return `${score} on penalties`;
    return ball.period === GOLDEN_GOAL ? `${score} by a golden goal` : score;
  }

  return {
    cast: [...ROBOTS, { ballRow: BALL_ROW }],
    kits: KITS,
    layers: [heatLayer(presentation, pitch.floor)],
    columns: ["Goals", "Poss."],
    legend: LEGEND,
    progress,
    clock,
    ...calls(teams),
    ...scoreboard(teams, (rows) => {
      const ball = ballOf(rows);
      const time = ball.period === SHOOT_OUT ? `Shoot-out ${kicks(ball)}` : null;
      return {
        score: pairOf(ball, "goals").join(" – "),
        time: time ?? `${progress(rows)}  ${clock(rows)}`,
        shares: possession(ball),
      };
    }),

    /** Behind each goal, the name of the team that defends it. */
    under(ctx, view, { rows }) {
      KITS.forEach(({ paint, ink }, seat) => {
        const side = seat === ballOf(rows).left_seat ? -1 : 1;
        const [x, length] = [side * pitch.behindGoal, scene.pitch.goal_width_m + 0.05];
        fillBox(ctx, paint, x - LETTERING_M / 2, -length / 2, LETTERING_M, length);
        ctx.fillStyle = ink;
        const [text, heading] = [shorten(teams[seat], 20), side < 0 ? Math.PI : 0];
        write(ctx, { text, x, y: 0, heading, size: 0.72 * LETTERING_M, widest: 0.92 * length });
      });
    },

    order(rows) {
      const ball = ballOf(rows);
      const [shares, winner] = [possession(ball), winnerOf(ball)];
      const line = (_, seat) => ({
        seat,
        place: winner === 1 - seat && names.length > 1 ? 2 : 1,
        cells: [`${ball[`goals_${seat}`]}`, `${shares[seat]}%`],
        bar: { share: shares[seat] / 100, paint: brightened(KITS[seat].paint) },
        note: status(ball, seat),
        out: hasForfeited(ball, seat),
      });
      return names.map(line).sort((a, b) => a.place - b.place);
    },
    readout: (rows, seat) => status(ballOf(rows), seat),
    result(rows) {
      const ball = ballOf(rows);
      const winner = winnerOf(ball);
      if (winner >= 0) return `${teams[winner]} wins ${howWon(ball)}`;
      return ball.forfeited ? "Both teams forfeit" : `A draw, ${scoreText(pairOf(ball, "goals"))}`;
    },
    summary({ rows }) {
      const ball = ballOf(rows);
      const scoreOf = (goals, seat) => {
        if (ball.forfeited) return hasForfeited(ball, seat) ? "Forfeited" : `${goals}`;
        return ball.period === SHOOT_OUT ? `${goals} (${ball[`shootout_${seat}`]})` : `${goals}`;
      };
      const shares = possession(ball).map((share, seat) => `${KITS[seat].number} ${share}%`);
      const remark = `Possession: ${shares.join(", ")}`;
      return { scores: pairOf(ball, "goals").map(scoreOf), remark, isPlain: true };
    },
  };
}
