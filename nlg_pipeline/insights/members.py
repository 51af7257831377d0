"""The members of one dimension: who moved the total, who leads, and how the mix shifted."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from nlg_pipeline.insights import patterns, units
from nlg_pipeline.insights.figures import Figure, Finding, direction, finding
from nlg_pipeline.insights.patterns import sign
from nlg_pipeline.insights.periods import Period
from nlg_pipeline.insights.study import SEVERAL_LAST, Study
from nlg_pipeline.plan.errors import InputError

MAX_NAMED = 3  # more members than this in a tie, and none of them is named
MIN_SHIFT = 0.05  # in a member's share
_TOTALS = ["total", "totals", "grand total", "all", "overall", "world", "合计", "总计"]


def member_findings(study: Study) -> Iterator[Finding]:
    compared = study.previous and (study.separate or study.cube.cell(study.previous).rows)
    periods = [study.period, *([study.previous] if compared and study.previous else [])]
    cells = study.cube.members(periods)
    if study.separate:
        cells = {name: frame for name, frame in cells.items() if not frame["varies"].any()}
        if not cells:
            raise InputError(
                f"{study.rows.table.name}: several rows of one member share the last date of a "
                f"period. {SEVERAL_LAST}"
            )
    for name, frame in cells.items():
        yield from Dimension(study, name, frame, periods).findings()


class Dimension:
    def __init__(self, study: Study, name: str, cells: pl.DataFrame, periods: list[Period]) -> None:
        self.study, self.name, self.periods = study, name, periods
        self.additive = study.options.additive
        sides = {"now": pl.col("index") == 0, "then": pl.col("index") == 1}
        self.all = (
            cells.group_by("member")
            .agg(
                pl.col(column).filter(side).first().alias(f"{when}{suffix}")
                for when, side in sides.items()
                for column, suffix in (("value", ""), ("weight", "_weight"), ("all", "_rows"))
            )
            .sort("now", "member", descending=[True, False], nulls_last=True)
        )
        self.ranked = self.all.drop_nulls(["member", "now"])
        self.paired = self.all.drop_nulls(["now", "then"])
        self.one_row_each = bool(((cells["all"] == cells["ticks"]) & (cells["ticks"] == 1)).all())

    def findings(self) -> Iterator[Finding]:
        self._refuse_a_total()
        if len(self.all) < 2 and not self.study.separate:
            return
        yield from self._ranks()
        if len(self.periods) > 1:
            yield from self._drivers() if self.additive else self._movers()
            yield from self._breadth()
            if not self.study.separate:
                yield from self._mix()
                yield from self._coverage()

    def _finding(self, kind: str, importance: float, **facts: Any) -> Finding:
        return finding(kind, importance, dimension=self.name, **facts)

    def _only(self, *members: str | None) -> dict[str, list[Any]]:
        return {self.name: list(members)}

    def _refuse_a_total(self) -> None:
        """A member that is the sum of the rest would double every figure."""
        if not self.additive or len(self.ranked) < 3:
            return
        totals = self.ranked.filter(pl.col("member").str.to_lowercase().is_in(_TOTALS))
        for member, value in totals.select("member", "now").rows():
            if value and abs(2 * value - self.all["now"].sum()) <= 0.01 * abs(value):
                raise InputError(
                    f"{self.study.rows.table.name}: in {self.name!r}, {member!r} is the total of "
                    "the others, so a sum would count them twice. Remove its rows."
                )

    def _whole(self, column: str) -> float | None:
        """The total that members have shares of. With a negative part there are no shares."""
        parts = self.all[column]
        lowest: Any = parts.min()
        return float(parts.sum()) if lowest is not None and lowest >= 0 and parts.sum() else None

    def _share(self, share: float, period: Period, members: list[Any], **how: Any) -> Figure:
        share = units.clean(share)
        text = self.study.speller.percent(share, how.get("apart", ()), whole=True)
        statistic = how.get("statistic", "share")
        return self.study.figure(statistic, share, text, [period], self._only(*members))

    def _ranks(self) -> Iterator[Finding]:
        study, ranked, period = self.study, self.ranked, self.periods[0]
        if ranked.is_empty() or (len(ranked) < 2 and not study.separate):
            return
        top, bottom = units.clean(ranked["now"][0]), units.clean(ranked["now"][-1])
        count = study.count("members", len(ranked), [period], {})
        leaders = ranked.filter(pl.col("now") == ranked["now"][0])["member"]
        trailers = ranked.filter(pl.col("now") == ranked["now"][-1])["member"]
        if study.separate:
            yield self._finding("range", 100, period=period, members=count, **self._ends())
        elif top == bottom:
            yield self._finding("tie", 50, members=count, **self._ends())
        elif len(leaders) <= MAX_NAMED:
            names = leaders.to_list()
            whole = self._whole("now") if self.additive else None
            passed = self._overtaken(names)
            outlying = patterns.stands_out(top, ranked["now"][1:200].to_list()) > 0
            runner_up = units.clean(ranked["now"][len(names)])
            lowest = not self.additive and len(trailers) <= MAX_NAMED
            yield self._finding(
                "leader",
                74 if passed else 70 if len(self.periods) == 1 else 56,
                names=names,
                value=study.value(top, period, [runner_up], self._only(names[0])),
                share=self._share(top / whole, period, names[:1]) if whole else None,
                passed_member=passed,
                outlying=outlying,
                runner_up=study.value(runner_up, period, [top], self._only(ranked["member"][1]))
                if outlying
                else None,
                last_names=trailers.to_list() if lowest else None,
                lowest=study.value(bottom, period, [top], self._only(trailers[0]))
                if lowest
                else None,
            )
        if self.additive:
            yield from self._concentration()
        if len(self.periods) > 1:
            yield from self._climber()

    def _ends(self) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        values, period = self.ranked["now"], self.periods[0]
        for end, at, other in (("high", 0, -1), ("low", -1, 0)):
            names = self.ranked.filter(values == values[at])["member"]
            value, apart = units.clean(values[at]), [units.clean(values[other])]
            facts[end] = self.study.value(value, period, apart, self._only(names[0]))
            facts[f"{end}_names"] = names.to_list() if len(names) <= MAX_NAMED else None
        return facts

    def _overtaken(self, leaders: list[str]) -> str | None:
        """The sole leader of the period before, if another has passed it."""
        before = self.all.drop_nulls("member").filter(pl.col("then") == pl.col("then").max())
        if len(leaders) > 1 or len(before) != 1 or before["now"][0] is None:
            return None
        was_there = self.ranked["then"][0] is not None
        return before["member"][0] if was_there and before["member"][0] != leaders[0] else None

    def _concentration(self) -> Iterator[Finding]:
        """The fewest members that make more than half, if they are few and no tie divides them."""
        values, whole = self.ranked["now"], self._whole("now")
        if not whole or len(values) < 6:
            return
        running = values.cum_sum()
        size = max(2, int((running <= whole / 2).sum()) + 1)
        if size <= len(values) / 3 and values[size - 1] > values[size]:
            period, names = self.periods[0], self.ranked["member"][:size].to_list()
            yield self._finding(
                "concentration",
                65 if len(self.periods) == 1 else 48,
                size=self.study.count("members", size, [period], self._only(*names)),
                members=self.study.count("members", len(values), [period]),
                share=self._share(running[size - 1] / whole, period, names),
            )

    def _climber(self) -> Iterator[Finding]:
        """The member that rose furthest into the top five. A tied rank is no rank."""
        if len(self.ranked) < 5:
            return
        places = {
            f"{when}_rank": pl.when(pl.col(when).is_unique()).then(
                pl.col(when).rank("min", descending=True).cast(pl.Int64)
            )
            for when in ("now", "then")
        }
        top = self.all.drop_nulls("member").with_columns(**places).head(5)
        climbs = [
            (then - now, -now, member)
            for member, now, then in top.select("member", *places).drop_nulls().rows()
            if then - now >= 3
        ]
        if climbs:
            places_gained, now, member = max(climbs)
            only = self._only(member)
            yield self._finding(
                "climber",
                47,
                member=member,
                rank=self.study.count("rank", -now, self.periods[:1], only),
                was=self.study.count("rank", places_gained - now, self.periods[1:], only),
            )

    def _moves(self, frame: pl.DataFrame, size: pl.Expr) -> dict[int, list[dict[str, Any]]]:
        """The largest moves each way, up to the point where a tie would make the list unfair."""
        moved = frame.with_columns(size=size.round_sig_figs(units.DIGITS - 3))
        moved = moved.sort("size", "member", nulls_last=True)
        ends = {-1: moved.head(MAX_NAMED + 1), 1: moved.tail(MAX_NAMED + 1).reverse()}
        found = {}
        for way, end in ends.items():
            moves = [move for move in end.to_dicts() if sign(move["size"]) == way]
            if len(moves) > MAX_NAMED:
                moves = [move for move in moves if move["size"] != moves[-1]["size"]]
            found[way] = sorted(moves, key=lambda move: (-abs(move["size"]), move["member"] or ""))
        return found

    def _overall(self) -> int:
        if self.study.separate:
            return sign((self.paired["now"] - self.paired["then"]).sign().sum())
        now, then = (self.study.cube.cell(period).value or 0 for period in self.periods)
        return sign(now - then)

    def _drivers(self) -> Iterator[Finding]:
        """No rows is nothing sold. Rows with no value are unknown, so that member is not named."""
        known = [pl.col(w).is_not_null() | pl.col(f"{w}_rows").is_null() for w in ("now", "then")]
        gap = (pl.col("now").fill_null(0) - pl.col("then").fill_null(0)).round(
            self.study.cube.places
        )
        frame = self.all.filter(*known)
        moves, way = self._moves(frame, gap), self._overall() or 1
        if not moves[way]:
            return
        top = abs(moves[way][0]["size"])
        named = [m for m in moves[way] if abs(m["size"]) >= top / 3]
        named = named if abs(named[-1]["size"]) == abs(named[:2][-1]["size"]) else named[:2]
        gross = frame.select(gap.abs().sum()).item()
        # The dimension that says most is the one where few members hold most of the movement.
        focus = sum(abs(move["size"]) for move in named) / gross - len(named) / len(frame)
        unnamed = any(move["member"] is None for move in named)
        place = self.study.options.by.index(self.name)  # the user's order counts for something
        importance = 80 + 4 * focus - 4 * unnamed - min(place, 3)
        for move in named:
            yield self._finding("driver", importance, **self._move(move))
        against = [move for move in moves[-way] if move["size"] == moves[-way][0]["size"]]
        if against and abs(against[0]["size"]) >= top / 10:
            for move in against:
                yield self._finding("offset", importance - 0.01, **self._move(move))

    def _move(self, move: dict[str, Any]) -> dict[str, Any]:
        now, then = (units.clean(move[when] or 0) for when in ("now", "then"))
        facts = self.study.comparison(now, then, self.periods, self._only(move["member"]))
        return facts | {"member": move["member"], "absent": move["now_rows"] is None}

    def _movers(self) -> Iterator[Finding]:
        """Members that share no total are compared by percentage, where every one has a base."""
        paired, gap = self.paired.drop_nulls("member"), pl.col("now") - pl.col("then")
        by_percent = (
            self.study.separate
            and self.study.has_true_zero
            and paired.select((gap / pl.col("then") <= 10) & (pl.col("then") > 0)).to_series().all()
        )
        moves = self._moves(paired, gap / pl.col("then") if by_percent else gap)
        first = self._overall() or 1
        first = first if moves[first] else -first
        for kind, way in (("mover", first), ("counter_mover", -first)):
            for move in moves[way]:
                if move["size"] == moves[way][0]["size"] and len(paired) + self.study.separate > 1:
                    importance = 76 if kind == "mover" else 75.99
                    facts = self._move(move) | {"by_percent": by_percent, "sole": len(paired) == 1}
                    yield self._finding(kind, importance, **facts)

    def _breadth(self) -> Iterator[Finding]:
        """How many members moved which way. If all went against the whole, that is the story."""
        study, paired = self.study, self.paired
        ways = (paired["now"] - paired["then"]).sign()
        named = ways.filter(paired["member"].is_not_null())
        if len(named) < 2:
            return
        overall = self._overall()
        way = int(ways[0]) if ways.n_unique() == 1 else overall or 1
        complete = len(paired) == len(self.all)
        facts = {
            "direction": direction(way),
            "against": self.periods[1],
            "moved": study.count(
                f"members {direction(way)}", int((named == way).sum()), self.periods
            ),
            "members": study.count("members in both", len(named), self.periods),
            "complete": complete,
        }
        if study.separate:
            yield self._finding("breadth", 95, **facts)
        elif not self.additive and way and way != overall and ways.n_unique() == 1:
            yield self._finding("reversal", 97, **facts)
        elif way and complete and len(named) > 2 and ways.n_unique() == 1:
            yield self._finding("breadth", 49, **facts)

    def _mix(self) -> Iterator[Finding]:
        """The member whose share grew most: of the total, or of what an average is taken over."""
        suffix = "" if self.additive else "_weight"
        now, then = f"now{suffix}", f"then{suffix}"
        wholes = self._whole(now), self._whole(then)
        if not (wholes[0] and wholes[1]) or (self.one_row_each and self._is_mean):
            return
        shift = pl.col(now).fill_null(0) / wholes[0] - pl.col(then).fill_null(0) / wholes[1]
        gains = self._moves(self.all.drop_nulls("member"), shift)[1]
        if not gains or gains[0]["size"] < MIN_SHIFT:
            return
        gain, statistic = gains[0], "share" if self.additive else "share of the base"
        shares = [(gain[now] or 0) / wholes[0], (gain[then] or 0) / wholes[1]]
        figures = {
            when: self._share(shares[n], self.periods[n], [gain["member"]], statistic=statistic)
            for n, when in enumerate(("now", "then"))
        }
        importance = min(55 if self.additive else 69, 42 + 100 * gain["size"])
        masked = not self.additive and self._at_old_mix() * self._overall() < 0
        yield self._finding(
            "mix", 88 if masked else importance, member=gain["member"], masked=masked, **figures
        )

    @property
    def _is_mean(self) -> bool:
        return not self.additive and not self.study.options.ratio

    def _at_old_mix(self) -> int:
        """Which way the whole would have gone, had each member kept its weight."""
        paired = self.paired
        change = ((paired["now"] - paired["then"]) * paired["then_weight"]).sum()
        return sign(change) if len(paired) == len(self.all) else 0

    def _coverage(self) -> Iterator[Finding]:
        """Where each member has one row a period, one that lacks it has a gap in the data."""
        lacking = self.all.filter(pl.col("now").is_null() != pl.col("then").is_null())
        if self.one_row_each and 0 < len(lacking) < len(self.paired):
            yield self._finding(
                "coverage",
                91,
                names=lacking["member"].drop_nulls().to_list()[:MAX_NAMED]
                if len(lacking) <= MAX_NAMED
                else None,
                members=self.study.count("members in only one", len(lacking), self.periods),
            )
