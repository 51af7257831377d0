"""Seeded ways to make a masked sentence false, or to make it say more or less than it did."""

import re

NAME = r"\b(?:Ashby|Brell|Corwen|Dalton|Norwood|Kendal|Herons|Foxes)\b"
NUMBER = r"\b(?:\d+(?:-of-\d+|-\d+|th)?|two|three|four|five|six|seven|eight|nine)\b"
OPPOSITES = """beat/lost to, defeated/fell to, won/lost, win/defeat, victory/loss, led/trailed,
ahead/behind, in front/level, up/down, at home/away from home, on the road/at home,
hosts/visitors, first/second, before/after, later/earlier, more/fewer, extended/ended,
unbeaten/winless, for/against, scored/conceded, rebounds/assists, points/rebounds, steals/blocks,
over/behind, with/without, half-time/full time, double-double/triple-double, draw/win,
team-high/season-high, to reach/to miss, lead/deficit, shots/corners, field/free-throw line,
Saturday/Sunday, period/half, outscored/trailed"""
ADDITIONS = [
    " in front of a record crowd", " for the first time", " again", " despite an injury",
    ", and the coach resigned", " last season", " on penalties", " in overtime", " as expected",
    ", according to one report", ", but it did not count", " too", " there", " as well",
]  # fmt: skip
HEDGES = ["never", "did not", "almost", "reportedly", "nearly", "will have", "could have", "were"]


def replace_one(text, random, pattern, new):
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    one = random.choice(found)
    return text[: one.start()] + new(one[0]) + text[one.end() :]


def swap_two(text, random, pattern):
    found = list(re.finditer(pattern, text))
    if len(found) < 2:
        return text
    a, b = sorted(random.sample(found, 2), key=re.Match.start)
    return text[: a.start()] + b[0] + text[a.end() : b.start()] + a[0] + text[b.end() :]


def flip_a_verdict(text, random):
    pairs = [pair.split("/") for pair in re.split(r",\s", OPPOSITES)]
    usable = [p for p in pairs + [p[::-1] for p in pairs] if re.search(rf"\b{p[0]}\b", text)]
    old, new = random.choice(usable or pairs)
    return replace_one(text, random, rf"\b{old}\b", lambda _: new)


def add(text, addition):
    return re.sub(r"(?=\.?$)", addition, text, count=1)


def reuse_a_number(text, random):
    numbers = re.findall(NUMBER, text)
    return add(text, f" and {random.choice(numbers)} steals") if numbers else text


def date_the_wrong_clause(text, random):
    time = r"in the \d+th minute|in the \w+ (?:half|period|quarter)|after the \w+"
    found = re.fullmatch(rf"(.+, (?:and|but) .+) ({time})\.", text)
    return f"{found[2].capitalize()}, {found[1]}." if found else text


def front_a_wrong_time(text, random):
    return f"{random.choice(['At half-time', 'In overtime', 'After the break'])}, {text}"


def changing(pattern, *options):
    return lambda text, random: replace_one(
        text, random, pattern, lambda old: random.choice(options).format(old)
    )


KINDS = {
    "names swapped": lambda text, random: swap_two(text, random, NAME),
    "figures swapped": lambda text, random: swap_two(text, random, NUMBER),
    "a verdict flipped": flip_a_verdict,
    "a figure changed": changing(NUMBER, "19", "eleven", "1{}", "over {}", "{}.5", "-{}"),
    "a score reversed": lambda text, r: replace_one(text, r, r"\b\d-\d\b", lambda s: s[::-1]),
    "a name changed": changing(NAME, "Zed", "{} Reserves", "{}'s rivals", "they"),
    "a negation or hedge added": changing(r"(?<= )[a-z]+ed\b", *(f"{h} {{}}" for h in HEDGES)),
    "a negation dropped": changing(r"\b(?:[Nn]either|not|without|no|only) ", "", "each "),
    "a true number reused": reuse_a_number,
    "a fact added": lambda text, random: add(text, random.choice(ADDITIONS)),
    "a fact dropped": changing(r",? (?:and|but|to|after|at|off) [a-z -]+(?=\.)", ""),
    "a new order or cause": changing(r", (?:and|but)\b", " before", " as", " because", ", or"),
    "the tense changed": changing(r"(?<= [a-z]{3})[a-z]*ed\b", "{}s", "ing"),
    "a question": changing(r"\.$", "?", ", or did they?", '."'),
    "the wrong clause dated": date_the_wrong_clause,
    "a time added": front_a_wrong_time,
}
