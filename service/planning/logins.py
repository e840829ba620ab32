"""The forum login of a plan."""

import secrets
from dataclasses import asdict

from ...engine.errors import BadInput
from ...scraper.forum import Credentials
from ..credentials import SECRETS_FILE, load_credentials
from ..files import write_private
from .desk import Desk
from .faults import refusal
from .plan import Login, Plan

_LONGEST = 8000  # characters


def saved_login(desk: Desk, plan: Plan, address: str) -> Credentials:
    return load_credentials(plan.login_for(address), desk.folder, "login")


def keep_login(desk: Desk, plan: Plan, address: str, credentials: Credentials) -> None:
    """Its name is random, so that it can be neither another game's nor an environment variable's."""
    values = {part.upper(): value for part, value in asdict(credentials).items() if value}
    if bool(credentials.user) != bool(credentials.password):
        raise refusal("login", "needs both the user name and the password, or else a cookie alone")
    if not all(value.isprintable() and len(value) <= _LONGEST for value in values.values()):
        raise refusal("login", f"each part must be one line of up to {_LONGEST:,} characters")
    forget_login(desk, plan)
    name = f"GAME_{secrets.token_hex(12).upper()}"
    lines = (f'{name}_{part}="{value}"\n' for part, value in values.items())
    write_private(desk.folder / SECRETS_FILE, "".join(lines))
    try:
        if load_credentials(name, desk.folder, "login") != credentials:
            raise BadInput("login: a quotation mark followed by a space and # cannot be stored")
    except BadInput as error:
        desk.clear_login()
        raise refusal("login", str(error).removeprefix("login: ")) from None
    plan.login = Login(name=name, address=address)
    desk.save(plan)


def forget_login(desk: Desk, plan: Plan) -> None:
    desk.clear_login()
    plan.login, plan.findings = None, []
    desk.save(plan)
