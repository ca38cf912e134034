"""Why a request is refused, as an HTTP status and a sentence."""

from http import HTTPStatus

from referee.errors import LogError, RefereeError
from referee.formats.reading import SeveralGames
from referee.live.table import ClashError
from referee.model.validator import ValidatorError
from referee.web.server.messages import Problem


class Refusal(RefereeError):
    status = HTTPStatus.BAD_REQUEST


class NoKey(Refusal):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Refusal):
    status = HTTPStatus.FORBIDDEN


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND


class OutOfDate(Refusal):
    """The request was made for a state that the table is not in. Nothing was recorded."""

    status = HTTPStatus.CONFLICT


class TooLarge(Refusal):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class Unavailable(Refusal):
    status = HTTPStatus.SERVICE_UNAVAILABLE


def told(error: RefereeError) -> tuple[HTTPStatus, Problem]:
    """What the caller is told. It never includes the path of a file."""
    match error:
        case Refusal():
            return error.status, Problem(str(error))
        case ValidatorError():
            return HTTPStatus.INTERNAL_SERVER_ERROR, Problem(str(error))
        case ClashError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, Problem(error.cause, error.line, error.lines)
        case SeveralGames():
            return HTTPStatus.BAD_REQUEST, Problem("this holds several games. Take them one at a time.")
        case LogError():
            others = [Problem(other.cause, other.line) for other in error.others]
            header = dict(error.header) if error.header else None
            return HTTPStatus.BAD_REQUEST, Problem(error.cause, error.line, others=others, header=header)
    return HTTPStatus.BAD_REQUEST, Problem(str(error))
