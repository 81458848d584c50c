"""Makes `act` of the three methods of a learner that proposes weights."""

from collections.abc import Mapping
from typing import Any

from simulation.seats.codec import InvalidAction
from simulation.seats.conventions import Act

WEIGHTS = "weights"  # the value of the rule `learning` that asks for such a learner
METHODS = {"ask": (), "tell": ("result",), "best": ()}  # with their parameters


def asking(learner: Any) -> Act:
    def act(result: dict[str, Any]) -> Any:
        wants_best = result.pop("wants_best")
        if result["ticks"]:
            learner.tell(result | {"finished": bool(result["finished"])})
        answer = learner.best() if wants_best else learner.ask()
        if not isinstance(answer, Mapping):
            return {"weights": answer}
        if "weights" not in answer:
            raise InvalidAction(f"{'best' if wants_best else 'ask'} gave a dict without 'weights'")
        return answer

    return act
