"""Constant expressions, and the amounts that sentences state."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.extractor.claims.quantity import quantities
from stilltrue.extractor.syntax.expression import evaluate


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("2 + 3 * (4 - 1)", "11"),
        ("1 << 10", "1024"),
        ("-2 ** 4", "-16"),
        ("0x10UL + 1_000u32 + 0o10", "1024"),
        ("int64(3) * time.Minute", "3 min"),
        ("timedelta(hours=1.5)", "1.5 h"),
        ("TimeSpan.FromMilliseconds(250)", "250 ms"),
        ("TimeUnit.DAYS.toMillis(2)", "2 d"),
        ("16.kilobytes", "16 KiB"),
        ("'90s'", "1.5 min"),
        ("['b', 'a',]", '["a", "b"]'),
        ("True", "true"),
        (":left", '"left"'),
        ("size * 2", "None"),
        ("pick(3)", "None"),
        ("1 / 0", "None"),
        ("9 ** 9 ** 9 ** 9 << 99999", "None"),
        ("(" * 500 + "1" + ")" * 500, "None"),
    ],
)
def test_evaluate(code, value):
    assert str(evaluate(code)) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Wait 1.5 seconds, then 200ms.", ["1.5 s", "200 ms"]),
        ("A 30-day window, checked every hour", ["30 d", "1 h"]),
        ("Try twice with 10,000 rows in 2k", ["2", "10000", "2000"]),
        ("Wait half an hour", ["30 min"]),
        ("See RFC 9110, #12, v2, 1.2.3 and 2024-01-02 on x86 for a second try", []),
    ],
)
def test_quantities(text, values):
    assert [str(each.value) for each in quantities(text)] == values


@given(st.text("0129.xe_-+*/<()[], 'aks", max_size=30))
def test_no_text_is_an_error(text):
    assert str(evaluate(text))
    assert all(each.subject in text for each in quantities(text))
