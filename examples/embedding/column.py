"""Adds a column of text to a DataFrame.

python examples/embedding/column.py
"""

from pathlib import Path

import pandas as pd

from nlg_pipeline import Pipeline


def with_reports(results):
    football = Pipeline.load("football", length="headline")
    # A frame that is already in one of the domain's feeds can be passed as it is.
    matches = (
        {"date": r.date, "home": r.home, "away": r.away, "score": [r.home_goals, r.away_goals]}
        for r in results.itertuples()
    )
    # There is one outcome for each row, in order, so a bad row cannot shift the others.
    outcomes = list(football.generate_many(matches))
    return results.assign(
        text=[outcome.text for outcome in outcomes],
        reason=[outcome.reason for outcome in outcomes],
    )


if __name__ == "__main__":
    frame = with_reports(pd.read_csv(Path(__file__).with_name("results.csv")))
    print(frame.to_csv(index=False), end="")
