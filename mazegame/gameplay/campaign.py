"""Playing through a campaign: each level leads to the next, and each chapter has an ending."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.formats.levelfile.header import Options
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import pretty_name
from mazegame.gameplay.session import Epilogue, Score, Session, from_file
from mazegame.gameplay.storage.progress import Progress


@dataclass(kw_only=True)
class CampaignSession(Session):
    paths: list[Path]
    number: int
    options: Options

    def __post_init__(self) -> None:
        if self.number + 1 < len(self.paths):
            self.next = partial(_first_that_loads, self.paths, self.number + 1, self.options)

    def epilogue(self, progress: Progress, game: Game) -> Epilogue | None:
        folder, later = self.paths[self.number].parent, self.paths[self.number + 1 :]
        if not game.won or any(path.parent == folder for path in later):
            return None
        folders = [folder] if later else dict.fromkeys(path.parent for path in self.paths)
        chapters = {each: self._scores(progress, each) for each in folders}
        scores = [score for chapter in chapters.values() for score in chapter]
        text = f"You have {_stars(scores):,} of its {3 * len(scores):,} stars."
        if left := sum(1 for score in scores if not score.stars):
            text += f" Still to win: {counted(left, 'level')}."
        if later:
            text += f" Next comes {_name_of(later[0].parent)}."
            return Epilogue(f"The end of {_name_of(folder)}", text, scores)
        if len(chapters) > 1:
            scores = [
                Score(_name_of(path), None, f"★ {_stars(each)} of {3 * len(each)}")
                for path, each in chapters.items()
            ]
        text = f"That was the last maze of the campaign. {text}"
        return Epilogue("Out into the daylight", text, scores)

    def _scores(self, progress: Progress, folder: Path) -> list[Score]:
        scores = []
        for path in (path for path in self.paths if path.parent == folder):
            with suppress(LevelError):
                session = from_file(path, self.options)
                best = session.best(progress)
                scores.append(Score(session.level.title, best.stars if best else 0))
        return scores


def from_campaign(
    paths: list[Path], number: int, options: Options, level: Level | None = None
) -> CampaignSession:
    """`level` stands in for the file, which may have changed since a game of it was saved."""
    path = paths[number]
    read = Session(level) if level else from_file(path, options)
    origin, remark = str(path.absolute()), read.remark
    return CampaignSession(
        read.level, origin, remark=remark, paths=paths, number=number, options=options
    )


def _first_that_loads(paths: list[Path], first: int, options: Options) -> Session:
    for number in range(first, len(paths) - 1):
        with suppress(LevelError):
            return from_campaign(paths, number, options)
    return from_campaign(paths, len(paths) - 1, options)


def _stars(scores: list[Score]) -> int:
    return sum(score.stars or 0 for score in scores)


def _name_of(folder: Path) -> str:
    return pretty_name(folder.resolve().name)
