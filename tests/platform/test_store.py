"""The store by itself, on SQLite and on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import insert, inspect, text

from core import limits
from core.seeds import Seed
from core.store.errors import Conflict, NotFound, QueueFull, SchemaError
from core.store.jobs import ACTIVE, Job
from core.store.resources import Resource
from core.store.store import Store
from core.store.tables import metadata
from core.store.units import LeaseLost, Outcome
from workers.settings import Settings


@pytest.fixture(params=["sqlite", "postgresql"])
def blank(request, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    store = Settings(data_dir=tmp_path / "a b?c%20#d", database_url=url, tries=2).open_store()
    yield store
    store.database.disconnect()


@pytest.fixture
def store(blank):
    blank.database.migrate()
    return blank


def submit(store, *inputs):
    return store.jobs.submit(Job("train", {}), inputs)


def test_the_migrations_make_the_declared_tables(store):
    with store.database.read() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_migrating_at_once_and_again_keeps_the_data(blank):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: blank.database.migrate(), range(4)))
    job = submit(blank)
    blank.database.migrate()
    assert blank.jobs.get(job.id) == job


def test_an_upgrade_keeps_the_jobs_of_the_first_schema(blank):
    config = Config()
    config.set_main_option("script_location", "core.store:migrations")
    with blank.database.write() as db:
        config.attributes["connection"] = db
        command.upgrade(config, "0001")
        first = {column["name"] for column in inspect(db).get_columns("jobs")}
        job = Job("train", {"corpora": ["a"]})
        db.execute(insert(metadata.tables["jobs"]).values({name: getattr(job, name) for name in first}))
    blank.database.migrate()
    assert blank.jobs.get(job.id) == job


def test_time_left_follows_the_pace_of_the_present_stage():
    def left(stage):
        return Job(
            "train", {}, status="running", stage=stage, stage_began=[time.time() - 1000, 0.1], progress=0.2
        ).seconds_left

    assert left("sampling") == pytest.approx(8000, rel=0.01)
    assert left("loading") is None


def test_a_migration_that_fails_leaves_nothing(blank):
    with blank.database.write() as db:
        db.execute(text("CREATE TABLE trash (x INTEGER)"))
    with pytest.raises(Exception, match="already exists"):
        blank.database.migrate()
    assert inspect(blank.database.engine).get_table_names() == ["trash"]


def test_a_newer_schema_is_refused(store):
    with store.database.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SchemaError, match=r"9999.*Upgrade"):
        store.database.migrate()


def test_of_many_workers_one_gets_a_unit(store):
    submit(store)
    with ThreadPoolExecutor(8) as pool:
        assert (
            sum(unit is not None for unit in pool.map(lambda name: store.units.claim("train", name), "abcdefgh")) == 1
        )


def test_a_worker_that_lost_its_lease_changes_nothing(store):
    job = submit(store)
    store.units.lease_seconds = -1
    stale = store.units.claim("train", "a")
    store.units.release_expired()
    assert store.units.claim("train", "b")
    for attempt in (store.units.complete, lambda unit: store.units.fail(unit, "no")):
        with pytest.raises(LeaseLost):
            attempt(stale)
    store.units.release(stale, "no")
    assert store.jobs.get(job.id).status == "running"
    store.units.release_expired()
    assert "after 2 tries. Its worker stopped answering" in store.jobs.get(job.id).error


def test_a_small_job_does_not_wait_for_all_the_parts_of_a_large_one(store):
    large = submit(store)
    plan = store.units.claim("train", "a")
    for number in range(5):
        store.units.add_part(plan, number, number / 5)
    store.units.claim("train", "b")
    small = submit(store)
    store.units.complete(store.units.claim("train", "c"))
    assert [store.units.claim("train", "c").job.id for _ in range(2)] == [small.id, large.id]


def test_an_error_may_hold_any_character(store):
    job = submit(store)
    store.units.fail(store.units.claim("train", "a"), "a\0b😀")
    assert store.jobs.get(job.id).error == "a\0b😀"


def test_too_many_unfinished_jobs_are_refused(store, monkeypatch):
    monkeypatch.setattr(limits, "QUEUED_JOBS", 2)
    first, _ = submit(store), submit(store)
    with pytest.raises(QueueFull, match="limit of 2"):
        submit(store)
    store.jobs.cancel(first.id)
    assert submit(store).status == "queued"


def test_a_job_holds_its_inputs_until_it_ends(store):
    seeds = store.seed_sets.create([], "en")
    job = submit(store, seeds)
    with pytest.raises(Conflict, match=f"cancel job {job.id}"):
        store.resources.delete("seeds", seeds.id)
    store.jobs.cancel(job.id)
    store.resources.delete("seeds", seeds.id)
    with pytest.raises(NotFound):
        submit(store, seeds)
    assert not list(store.files.root.iterdir())


def test_a_write_that_fails_leaves_neither_row_nor_file(store):
    def write(file):
        file.write(b"half")
        raise OSError

    with pytest.raises(OSError):
        store.resources.add(Resource("lexicon", "en"), write)
    assert store.resources.page("lexicon", 10, 0) == ([], 0)
    assert not list(store.files.root.iterdir())


def test_seed_sets_keep_every_version(store):
    a, b, c = (Seed(label, lemma="sell") for label in "abc")
    sets = store.seed_sets
    made = sets.create([a], "en").id
    assert [sets.extend(made, [b]), sets.extend(made, [c], [2]), sets.extend(made, [], [3])] == [2, 3, 4]
    assert [sets.read(made, version) for version in (1, 2, 3, 4)] == [[a], [a, b], [a, c], [a, b]]
    with pytest.raises(Conflict):
        sets.extend(made, [c], expected=3)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda _: sets.extend(made, [c]), range(8))) == list(range(5, 13))
    assert sets.read(made) == [a, b, *[c] * 8]


@pytest.fixture(scope="module")
def lasting_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    store = Store(f"sqlite:///{folder}/db", str(folder), tries=1000)
    store.database.migrate()
    return store


@settings(max_examples=25, deadline=None, derandomize=True)
@given(parts=st.integers(0, 3), steps=st.lists(st.tuples(st.sampled_from(["claim", "lose", "end"]), st.integers(0, 9))))
def test_a_job_finishes_once_after_all_its_parts_whatever_befalls_its_workers(lasting_store, parts, steps):
    store, units = lasting_store, lasting_store.units
    job, held, counted, progress = submit(store), [], [], [0]

    def end(unit):
        with suppress(LeaseLost):
            for number in range(parts if unit.phase == "plan" else 0):
                units.add_part(unit, number, (number + 1) / parts)
            units.succeed(unit, Outcome({})) if unit.phase == "finish" else units.complete(unit)
            counted.append((unit.phase, unit.number))
        progress.append(store.jobs.get(job.id).progress)

    for action, which in steps:
        if action == "claim":
            held += filter(None, [units.claim("train", "a")])
        elif held:
            (end if action == "end" else units.release)(held[which % len(held)])
    units.release_worker("a", "Killed.")
    while store.jobs.get(job.id).status in ACTIVE:
        end(units.claim("train", "b"))
    assert sorted(counted[:-1]) == [*(("part", number) for number in range(parts)), ("plan", 0)]
    assert counted[-1] == ("finish", 0)
    assert progress == sorted(progress)
    assert progress[-1] == 1
