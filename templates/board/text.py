"""The board in letters of fixed width, and the sheets that go with it."""

from string import ascii_uppercase

from ...engine.board import BARRIER, PIT, WALL, Board, Cell, Piece
from ...engine.position import Position
from ...engine.roster import Roster
from ...engine.ruleset import Ruleset

_GROUND = {WALL: " ##", BARRIER: " + ", PIT: " ~~"}
_KEY = "## wall, + barrier, ~~ pit, $ gold"
_LARGEST_PILE = 9  # that has room to be counted


def board_view(rules: Ruleset, position: Position, roster: Roster) -> dict[str, object] | None:
    board = rules.board(position)
    if board is None:
        return None
    tokens = {piece.seat: _token(piece) for piece in board.pieces}
    characters = [
        {
            "name": roster.holder(seat),
            "token": tokens.get(seat),
            "role": player.role,
            "alive": player.alive,
            "misses": player.misses,
            **rules.sheet(player),
        }
        for seat, player in position.players.items()
    ]
    return {"lines": lines_of(board), "stormy": board.is_stormy, "characters": characters}


def lines_of(board: Board) -> list[str]:
    # Of two on one space, the one who stands is shown.
    pieces = {piece.at: piece for piece in sorted(board.pieces, key=lambda each: not each.is_downed)}

    def drawn(cell: Cell, ground: str) -> str:
        if cell in pieces:
            return f" {_token(pieces[cell])}"
        if pile := board.gold.get(cell):
            return " $" + ("+" if pile > _LARGEST_PILE else str(pile) if pile > 1 else " ")
        return _GROUND.get(ground, " . ")

    heading = "   " + "".join(f" {letter} " for letter in ascii_uppercase[: len(board.rows[0])])
    rows = (
        f"{row + 1:>2} " + "".join(drawn((row, column), ground) for column, ground in enumerate(line))
        for row, line in enumerate(board.rows)
    )
    return [line.rstrip() for line in (heading, *rows, "", _KEY)]


def _token(piece: Piece) -> str:
    return piece.token.lower() if piece.is_downed else piece.token
