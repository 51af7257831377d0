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


def _where(frame: pl.DataFrame, mask: pl.Series) -> pl.DataFrame:
    """`filter` without a query plan, which costs more than the work on a few members."""
    return frame if mask.all(ignore_nulls=False) else pl.DataFrame([c.filter(mask) for c in frame])


class Dimension:
    def __init__(self, study: Study, name: str, cells: pl.DataFrame, periods: list[Period]) -> None:
        self.study, self.name, self.periods = study, name, periods
        self.additive = study.options.additive
        self.all = cells
        now, then = cells["now"].is_not_null(), cells["then"].is_not_null()
        self.ranked = _where(cells, now & cells["member"].is_not_null())
        self.paired = _where(cells, now & then)
        self.lacking = _where(cells, now != then)
        self.one_row_each = all(
            cells[rows].max() in (1, None) for rows in ("now_rows", "then_rows")
        )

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
        for member, value in ((self.ranked["member"][n], self.ranked["now"][n]) for n in (0, -1)):
            is_rest = abs(2 * value - self.all["now"].sum()) < 0.01 * abs(value)
            if member.lower() in _TOTALS and is_rest:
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
        leaders = ranked["member"].filter(ranked["now"] == ranked["now"][0])
        trailers = ranked["member"].filter(ranked["now"] == ranked["now"][-1])
        if study.separate:
            yield self._finding("range", 100, period=period, members=count, **self._ends())
        elif top == bottom:
            if len(ranked) == len(self.all):  # or "both" and "all" would leave one out
                yield self._finding("tie", 50, members=count, **self._ends())
        elif len(leaders) <= MAX_NAMED and not self._blank_leads():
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

    def _blank_leads(self) -> bool:
        """If the rows with no member add up to as much, no member has the largest share."""
        blank = self.all["now"].filter(self.all["member"].is_null())
        return self.additive and bool((blank >= self.ranked["now"][0]).any())

    def _ends(self) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        values, period = self.ranked["now"], self.periods[0]
        for end, at, other in (("high", 0, -1), ("low", -1, 0)):
            names = self.ranked["member"].filter(values == values[at])
            value, apart = units.clean(values[at]), [units.clean(values[other])]
            facts[end] = self.study.value(value, period, apart, self._only(names[0]))
            facts[f"{end}_names"] = names.to_list() if len(names) <= MAX_NAMED else None
        return facts

    def _overtaken(self, leaders: list[str]) -> str | None:
        """The sole leader of the period before, if another has passed it."""
        before = _where(self.all, self.all["then"] == (self.all["then"].max() or 0))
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
        top = self.all.lazy().drop_nulls("member").select("member", **places).head(5).drop_nulls()
        climbs = [
            (then - now, -now, member)
            for member, now, then in top.collect(engine="in-memory").rows()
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
        sized = frame.lazy().with_columns(size=size.round_sig_figs(units.DIGITS - 3))
        moved = sized.sort("size").collect(engine="in-memory")
        ends = {-1: moved.head(MAX_NAMED + 1), 1: moved.tail(MAX_NAMED + 1)}
        found = {}
        for way, end in ends.items():
            moves = [move for move in end.to_dicts() if sign(move["size"]) == way]
            moves.sort(key=lambda move: (-abs(move["size"]), move["member"] or ""))
            if len(moves) > MAX_NAMED:
                moves = [move for move in moves if move["size"] != moves[-1]["size"]]
            found[way] = moves
        return found

    def _overall(self) -> int:
        if self.study.separate:
            return sign(float((self.paired["now"] - self.paired["then"]).sign().sum()))
        now, then = (self.study.cube.cell(period).value or 0 for period in self.periods)
        return sign(now - then)

    def _drivers(self) -> Iterator[Finding]:
        """No rows is nothing sold. Rows with no value are unknown, so that member is not named."""
        now, then = (
            self.all[when].is_not_null() | self.all[f"{when}_rows"].is_null()
            for when in ("now", "then")
        )
        gap = (pl.col("now").fill_null(0) - pl.col("then").fill_null(0)).round(
            self.study.cube.places
        )
        frame = _where(self.all, now & then)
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
        if not (wholes[0] and wholes[1]) or (
            self.one_row_each and (self._is_mean or len(self.lacking))
        ):
            return
        shift = pl.col(now).fill_null(0) / wholes[0] - pl.col(then).fill_null(0) / wholes[1]
        gains = self._moves(_where(self.all, self.all["member"].is_not_null()), shift)[1]
        if not gains or gains[0]["size"] < MIN_SHIFT:
            return
        if len(gains) > 1 and gains[1]["size"] == gains[0]["size"]:
            return
        gain, statistic = gains[0], "share" if self.additive else "share of the base"
        shares = [(gain[now] or 0) / wholes[0], (gain[then] or 0) / wholes[1]]
        figures = {
            when: self._share(shares[n], self.periods[n], [gain["member"]], statistic=statistic)
            for n, when in enumerate(("now", "then"))
        }
        most = 45 if self._is_mean else 55 if self.additive else 69
        masks = not self.additive and self._at_old_mix() not in (0, self._overall())
        yield self._finding(
            "mix",
            88 if masks and self.lacking.is_empty() else min(most, 42 + 100 * gain["size"]),
            member=gain["member"],
            masked=masks and self.lacking.is_empty() and bool(self._overall()),
            **figures,
        )

    @property
    def _is_mean(self) -> bool:
        return not self.additive and not self.study.options.ratio

    def _at_old_mix(self) -> int:
        """Which way the whole would have gone, had each member kept its weight."""
        paired = self.paired
        changes = (paired["now"] - paired["then"]) * paired["then_weight"]
        net, gross = float(changes.sum()), float(changes.abs().sum())
        return sign(net) if abs(net) > 1e-9 * gross else 0

    def _coverage(self) -> Iterator[Finding]:
        """Where each member has one row a period, one that lacks it has a gap in the data."""
        lacking, paired = self.lacking, self.paired
        is_panel = self.one_row_each and (len(lacking) < len(paired) or self.study.cube.is_last)
        if not (is_panel and len(lacking) and len(paired)):
            return
        values = []
        for when in ("now", "then"):
            weights = paired[f"{when}_weight"]
            mean = float((paired[when] * weights).sum()) / float(weights.sum() or 1)
            values.append(units.clean(float(paired[when].sum()) if self.additive else mean))
        named = len(lacking) <= MAX_NAMED and not lacking["member"].has_nulls()
        yield self._finding(
            "coverage",
            91,
            names=lacking["member"].to_list() if named else None,
            members=self.study.count("members in only one", len(lacking), self.periods),
            **self.study.comparison(
                values[0], values[1], self.periods, self._only(*paired["member"])
            ),
        )
