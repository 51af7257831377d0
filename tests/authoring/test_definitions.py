import pytest

from nlg_pipeline import Pipeline
from nlg_pipeline.plan.errors import Held, Rejected


@pytest.fixture
def laps(folder):
    domain = """
        settings: {limits: {slow: 70}}
        record: {laps: [count], total: count}
        define:
          splits:
            each: laps
            when: item > 0
            fields:
              lap: position
              elapsed: item + previous.elapsed if previous else item
              pace: {slow: item > limits.slow, fast: "true"}
        hold:
          sum: {when: laps|sum != total, reason: "the laps make {{ laps|sum }}, not {{ total }}"}
        warn:
          slow: {each: splits, when: item.pace == 'slow', reason: "lap {{ item.lap }} is slow"}
        messages:
          split: {each: splits, roles: {lap: item.lap, elapsed: item.elapsed}}
    """
    return Pipeline.load(folder(domain=domain, en="say: {split: 'lap {{ lap }}: {{ elapsed }}'}"))


def test_running_totals_keep_their_sources(laps):
    report = laps.generate({"laps": [60, 0, 75], "total": 135})
    assert report.text == "Lap 1: 60. Lap 3: 135."
    assert report.spans[-1].sources == ("/laps/0", "/laps/2")
    assert report.warnings == ["lap 3 is slow"]


def test_a_reason_quotes_values(laps):
    with pytest.raises(Held, match="the laps make 60, not 61"):
        laps.generate({"laps": [60], "total": 61})


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ("text", " two\nlines ", "two lines"),
        ("text", 1860, "1860"),
        ("integer", "-3", "-3"),
        ("decimal", "2087.5", "2,087.5"),
        ("date", "4 March 2026", "March 4, 2026"),
        ("won | lost", " won", "won"),
        *(("text", bad, None) for bad in (" ", True, ["a"], "x" * 10_001)),
        *(("count", bad, None) for bad in (-1, 1.5, True, "three", None)),
        ("number", "NaN", None),
        ("date", "04/03/2026", None),
        ("won | lost", "drew", None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_types(folder, kind, value, text):
    domain = f"record: {{x: {kind}}}\nmessages: {{it: }}"
    pipeline = Pipeline.load(folder(domain=domain, en="say: {it: 'is {{ x }}'}"))
    if text:
        assert pipeline.generate({"x": value}).text == f"Is {text}."
    else:
        with pytest.raises(Rejected, match="field /x: "):
            pipeline.generate({"x": value})


@pytest.mark.parametrize(
    ("start", "zone", "option", "day"),
    [
        ("2026-03-07T02:30:00Z", None, None, "Unknown"),
        (1772850600, None, None, "Unknown"),
        (1772850600, None, "America/Los_Angeles", "Friday"),
        (1772850600, "Asia/Tokyo", "America/Los_Angeles", "Saturday"),
        ("2026-03-06T18:30:00-08:00", None, None, "Friday"),
        (None, "Asia/Tokyo", None, "Unknown"),
    ],
)
def test_a_weekday_needs_a_zone(folder, start, zone, option, day):
    domain = """
        record: {start?: instant, zone?: text}
        define: {day: "local_day(start, zone)"}
        messages: {it: }
    """
    path = folder(domain=domain, en="say: {it: \"{{ day|weekday if day else 'unknown' }}\"}")
    report = Pipeline.load(path, timezone=option).generate({"start": start, "zone": zone})
    assert report.text == f"{day}."
    assert day == "Unknown" or "/start" in report.spans[0].sources


def test_a_feed_finds_its_records_and_names_the_users_field(folder):
    domain = """
        record: {team: text, league: text, goals: [{minute: count}]}
        feeds:
          site:
            detect: [Home Team, events]
            records: data.games
            fields:
              team: record['Home Team']
              league: root.title
              goals: {each: events, when: item.type == 'goal', fields: {minute: item.min}}
        messages: {it: }
    """
    words = "say: {it: \"{{ team }} ({{ league }}): {{ goals|map(attribute='minute') }}\"}"
    games = [
        {"Home Team": "Ashby", "events": [{"type": "card"}, {"type": "goal", "min": minute}]}
        for minute in (12, "soon")
    ]
    document = {"title": "Cup", "data": {"games": games}}
    good, bad = Pipeline.load(folder(domain=domain, en=words)).generate_many(document)
    assert good.text == "Ashby (Cup): 12."
    assert good.spans[-1].sources == ("/data/games/0/events/1/min",)
    assert "field /data/games/1/events/1/min" in bad.reason
