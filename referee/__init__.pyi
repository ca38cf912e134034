"""What the package exports. Type checkers read this, and so does the lazy loader."""

from . import events, validators
from .errors import ImpossibleLogError, KnowledgeError, LogError, RefereeError, TableError
from .events import Header
from .family.knowledge import Knowledge
from .family.lesson import Answer, Fact, Lesson, Mistake, Move, Opening, Remark, WhatIf
from .family.offers import OpenMove
from .family.outcome import DealResult, Ending, Purpose, ShownHand
from .family.puzzle import ExampleDeal, Option, Plan, Puzzle, PuzzleError, ShownMove
from .family.reasons import Reason, Technique
from .family.slips import SlipKind
from .formats.reading import parse, read, read_all
from .formats.writing import dumps, write
from .live.dealt import DealtGame
from .live.news import News
from .live.table import ClashError, Table
from .live.view import View
from .matches.showdown import Ranking, showdown
from .model.game import Game
from .model.log import Entry, Log
from .model.validator import Validator, ValidatorError
from .study.knowledge import knowledge, timeline
from .study.lessons import coach, lessons, what_if
from .study.playing import bot, deal
from .study.progress import GradedGame, Progress
from .study.puzzles import puzzle_levels, puzzles
from .study.season import Season, season
from .study.simulation import Simulation, simulate
from .study.tournament import Share, Tournament, tournament
from .verdict.accounts import GameLine, Ledger, ledger
from .verdict.archive import Audited, audit_many
from .verdict.audit import audit
from .verdict.career import Hit, Screened
from .verdict.mending.mend import Mended, mend
from .verdict.report import (
    Conflict,
    Decision,
    Dispute,
    Doubt,
    Infraction,
    Payment,
    Report,
    Suggestion,
    Suspect,
    Transfer,
    VerdictError,
)
from .verdict.screen import Screening, Unused, screen
from .web.review import review
from .web.season.page import season_page
from .web.whole_page import Page
from .web.worksheet.page import worksheet

__version__: str
__all__ = [
    "Answer", "Audited", "ClashError", "Conflict", "DealResult", "DealtGame", "Decision", "Dispute", "Doubt", "Ending",
    "Entry", "ExampleDeal", "Fact", "Game", "GameLine", "GradedGame", "Header", "Hit", "ImpossibleLogError",
    "Infraction", "Knowledge", "KnowledgeError", "Ledger", "Lesson", "Log", "LogError", "Mended", "Mistake", "Move",
    "News", "OpenMove", "Opening", "Option", "Page", "Payment", "Plan", "Progress", "Purpose", "Puzzle", "PuzzleError",
    "Ranking", "Reason", "RefereeError", "Remark", "Report", "Screened", "Screening", "Season", "Share", "ShownHand",
    "ShownMove", "Simulation", "SlipKind", "Suggestion", "Suspect", "Table", "TableError", "Technique", "Tournament",
    "Transfer", "Unused", "Validator", "ValidatorError", "VerdictError", "View", "WhatIf", "audit", "audit_many", "bot",
    "coach", "deal", "dumps", "events", "knowledge", "ledger", "lessons", "mend", "parse", "puzzle_levels", "puzzles",
    "read", "read_all", "review", "screen", "season", "season_page", "showdown", "simulate", "timeline", "tournament",
    "validators", "what_if", "worksheet", "write",
]  # fmt: skip
