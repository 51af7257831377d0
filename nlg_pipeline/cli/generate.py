"""`nlg generate` and `nlg explain`."""

import json
import sys
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from nlg_pipeline.plan.errors import Held, InputError, Rejected

Domain = Annotated[str, Argument(help="A bundled domain's name, or a folder.")]
Data = Annotated[str, Argument(metavar="INPUT", help="A file of records, or - for standard input.")]
Lang = Annotated[str, Option(help="en, en-GB or zh.")]
Length = Annotated[Literal["headline", "brief", "full"], Option(help="How much to say.")]
Seed = Annotated[int, Option(help="Another seed gives other wordings.")]
Realiser = Annotated[str, Option(help="template or grammar.")]
Tense = Annotated[str | None, Option(help="past, present or future.")]
Aspect = Annotated[str, Option(help="With grammar: simple, perfect or progressive.")]
Feed = Annotated[str | None, Option(help="The input's feed, if its fields do not show it.")]
Context = Annotated[str | None, Option(metavar="FILE", help="The season so far, or table rules.")]
AsOf = Annotated[str | None, Option(metavar="DATE", help="The day of writing. Default: today.")]
Timezone = Annotated[str | None, Option(metavar="NAME", help="Where UTC times get their weekday.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's, if it is not UTF-8.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of an XLSX input.")]
Query = Annotated[str | None, Option(metavar="SQL", help="The query for a SQLite input.")]


def generate_command(
    domain: Domain,
    data: Data,
    lang: Lang = "en",
    length: Length = "full",
    seed: Seed = 0,
    realiser: Realiser = "template",
    tense: Tense = None,
    aspect: Aspect = "simple",
    format: Annotated[Literal["text", "markdown", "html", "jsonl"], Option()] = "text",
    spans: Annotated[bool, Option("--spans", help="With jsonl: each figure's sources.")] = False,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE")] = None,
    workers: Annotated[int, Option(min=1, max=256, help="Processes. The text is the same.")] = 1,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler.")] = None,
    feed: Feed = None,
    context: Context = None,
    as_of: AsOf = None,
    timezone: Timezone = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    query: Query = None,
) -> None:
    """Write a text for each record."""
    from nlg_pipeline.inputs import read_input
    from nlg_pipeline.pipeline import Pipeline
    from nlg_pipeline.publish import Edition, destination, publish

    if spans and format != "jsonl":
        raise InputError("--spans needs --format jsonl. `nlg explain` shows them for one record.")
    pipeline = Pipeline.load(
        domain, lang=lang, realiser=realiser, length=length, seed=seed,
        feed=feed, tense=tense, aspect=aspect, as_of=as_of, timezone=timezone,
    )  # fmt: skip
    found = read_input(pipeline.intake, data, encoding=encoding, sheet=sheet, query=query)
    edition = Edition(pipeline, pipeline.context(context, own=found), format, spans)
    with destination(output, inputs=[data, context]) as out:
        tally = publish(edition, found, out, workers=workers, cluster=cluster)
    if tally.total != 1 or tally.failed:
        print(tally, file=sys.stderr)
    raise Exit(1 if tally.failed else 0)


def explain_command(
    domain: Domain,
    data: Data,
    record: Annotated[int, Option(min=0, help="The record's index, from 0.")] = 0,
    format: Annotated[Literal["text", "html", "json"], Option()] = "text",
    lang: Lang = "en",
    length: Length = "full",
    seed: Seed = 0,
    realiser: Realiser = "template",
    tense: Tense = None,
    aspect: Aspect = "simple",
    feed: Feed = None,
    context: Context = None,
    as_of: AsOf = None,
    timezone: Timezone = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    query: Query = None,
) -> None:
    """Show what each stage did for one record, and what was left out and why."""
    from nlg_pipeline.explain import explain
    from nlg_pipeline.inputs import read_input
    from nlg_pipeline.pipeline import Pipeline

    pipeline = Pipeline.load(
        domain, lang=lang, realiser=realiser, length=length, seed=seed,
        feed=feed, tense=tense, aspect=aspect, as_of=as_of, timezone=timezone,
    )  # fmt: skip
    found = read_input(pipeline.intake, data, encoding=encoding, sheet=sheet, query=query)
    entry = next(islice(found.entries, record, None), None)
    if entry is None:
        raise InputError(f"{found.name}: there is no record {record}. They are counted from 0.")
    try:
        explanation = explain(pipeline, entry, pipeline.context(context, own=found))
    except (Held, Rejected) as error:
        status = type(error).__name__.lower()
        print(f"{found.name}: record {record}: {status}: {error.reason}", file=sys.stderr)
        raise Exit(1) from None
    if format == "json":
        print(json.dumps(explanation.as_json(), ensure_ascii=False, indent=2))
    else:
        print(explanation.to_html() if format == "html" else explanation.to_text())
