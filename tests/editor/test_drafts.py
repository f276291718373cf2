import pytest
from support.mazes import FIRST_LIGHT, write

from mazegame.editor.document import Document, DraftKeeper
from mazegame.editor.draft import WALL
from mazegame.gameplay.storage.progress import Progress


class Editor:
    """One run of the program, on the test's level."""

    def __init__(self, home, path):
        self.progress, self.document = Progress(home), Document(path)
        self.keeper = DraftKeeper(self.progress, self.document)
        self.restored = self.keeper.restore()

    def paint(self, position):
        self.document.edit(self.document.draft.painted(position, WALL))
        return self.keep()

    def undo(self):
        self.document.undo()
        return self.keep()

    def save(self):
        self.document.save(self.document.path)
        self.discard()

    def discard(self):
        self.keeper.forget()
        self.keep()

    def keep(self):
        self.keeper.keep()
        self.progress.refresh().result()
        return self.document.draft.text()

    def stored(self):
        self.progress.refresh().result()
        return [draft.text for draft in self.progress.drafts(self.document.path)]


@pytest.fixture
def editor(home):
    path = write(FIRST_LIGHT)
    return lambda: Editor(home, path)


def test_an_editor_keeps_one_draft_until_it_is_undone_or_discarded(editor):
    only = editor()
    only.paint((1, 2))
    assert [only.paint((1, 3))] == only.stored()
    only.undo(), only.undo()
    assert only.stored() == []
    only.paint((1, 2))
    only.discard()
    assert only.stored() == []


@pytest.mark.parametrize("second_ends_with", [Editor.undo, Editor.save, Editor.discard])
def test_a_second_editor_leaves_the_draft_of_the_first(editor, second_ends_with):
    first, second = editor(), editor()
    work = first.paint((1, 2))
    assert [second.paint((1, 3)), work] == second.stored()
    second_ends_with(second)
    assert editor().document.draft.text() == work


def test_undoing_restored_work_does_not_delete_it(editor):
    work = editor().paint((1, 2))
    second = editor()
    second.paint((1, 3)), second.undo()
    assert second.stored() == [work]
    second.undo()
    second.paint((3, 3))
    second.save()
    assert second.stored() == [work]


@pytest.mark.parametrize("end", [Editor.save, Editor.discard])
def test_work_carried_on_over_several_runs_goes_as_one(editor, end):
    editor().paint((1, 2))
    work = editor().paint((1, 3))
    last = editor()
    assert last.document.draft.text() == work
    end(last)
    assert last.stored() == []


def test_saving_restored_work_leaves_what_the_first_editor_did_since(editor):
    first = editor()
    first.paint((1, 2))
    second = editor()
    work = first.paint((1, 3))
    second.save()
    assert second.stored() == [work]


def test_a_restored_draft_asks_before_it_overwrites_a_newer_file(editor):
    editor().paint((1, 2))
    path = write(FIRST_LIGHT.replace("20", "21"))
    assert "changed on disk" in editor().document.overwrite_warning(path)


def test_a_draft_that_the_file_already_holds_is_dropped(editor):
    write(editor().paint((1, 2)))
    later = editor()
    assert (later.restored, later.stored()) == (False, [])


def test_a_draft_belongs_to_one_file(editor, home):
    editor().paint((1, 2))
    assert not Editor(home, write(FIRST_LIGHT, "other.maze")).restored


def test_a_draft_without_a_grid_is_passed_over_and_kept(editor):
    first = editor()
    work = first.paint((1, 2))
    (saved,) = first.progress.drafts(first.document.path)
    first.progress.replace_drafts([], saved._replace(key="empty", text="")).result()
    later = editor()
    assert (later.document.draft.text(), later.stored()) == (work, ["", work])
