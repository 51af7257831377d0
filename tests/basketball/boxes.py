"""Made-up games in RotoWire's layout."""

FIGURES = "MIN PTS REB OREB DREB AST STL BLK TO PF FGM FGA FG3M FG3A FTM FTA".split()  # noqa: SIM905
HERONS = {"Tom Dace": 30, "Ivo Orlo": 22, "Ben Kest": 16, "Al Varga": 12, "Jo Pell": 8}
HERONS |= {"Cy Marsh": 12, "Ed Rook": None}
FOXES = {"Luc Imbert": 26, "Sam Okoro": 20, "Raf Tolland": 16, "Max Brell": 12, "Kit Ashby": 6}
FOXES |= {"Oz Wren": 10}


def line(points):
    if points is None:
        return dict.fromkeys(FIGURES, "N/A")
    made = {"FGM": points // 2, "FGA": points, "FTM": points % 2, "FTA": points % 2}
    return dict.fromkeys(FIGURES, 0) | made | {"MIN": 40, "PTS": points, "REB": 4, "DREB": 4}


def team_line(city, name, players, quarters, won):
    score = sum(filter(None, players.values()))
    quarters = quarters or [score // 4] * 3 + [score - score // 4 * 3]
    figures = {f"PTS_QTR{n}": points for n, points in enumerate(quarters, 1)}
    figures |= {"CITY": city, "NAME": name, "PTS": score, "WINS": 9 + won, "LOSSES": 8 - won}
    return {f"TEAM-{key}": str(value) for key, value in figures.items()}


def game(home=HERONS, away=FOXES, quarters=(None, None), cities=("Dunmere", "Corby"), **changes):
    """`changes` are a player's figures by surname, as in `Dace={"REB": 10, "DREB": 10}`."""
    rows = []
    for players, city in ((away, cities[1]), (home, cities[0])):
        for n, (name, points) in enumerate(players.items()):
            row = line(points) | changes.get("all", {}) if points is not None else line(None)
            row |= {
                "PLAYER_NAME": name,
                "TEAM_CITY": city,
                "START_POSITION": "G" if n < 5 else "N/A",
            }
            rows.append(row | changes.get(name.split()[-1], {}))
    won = sum(filter(None, home.values())) > sum(filter(None, away.values()))
    return {
        "day": "03_04_26",
        "home_city": cities[0],
        "home_name": "Herons",
        "vis_city": cities[1],
        "vis_name": "Foxes",
        "home_line": team_line(cities[0], "Herons", home, quarters[0], won),
        "vis_line": team_line(cities[1], "Foxes", away, quarters[1], not won),
        "box_score": {
            key: {str(n): str(row[key]) for n, row in enumerate(rows)} for key in rows[0]
        },
    }


def with_line(record, side, **figures):
    changed = {f"TEAM-{key}": str(value) for key, value in figures.items()}
    return record | {f"{side}_line": record[f"{side}_line"] | changed}
