"""House rules that every ruleset shares."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

NO_LYNCH = "No Lynch"


def keyword(value: object) -> object:
    """A word from a fixed list, however it was typed: "Guardian Angel" is guardian_angel."""
    return "_".join(value.replace("-", " ").casefold().split()) if isinstance(value, str) else value


OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    no_lynch: bool = False
    tie: Annotated[Literal["all", "none", "roll"], BeforeValidator(keyword)] = "all"
    deadline_minute: bool = True
    count_before_update: bool = False
    conditions: Annotated[Literal["none", "lynch", "flip"], BeforeValidator(keyword)] = "lynch"
    conditions_before_lynch: bool = False
    final_orders: bool = False
