import datetime

import pytest

from nlg_pipeline.language import Style, load_language
from nlg_pipeline.plan.features import Inflection

ZH = load_language("zh")


@pytest.mark.parametrize(
    ("number", "words"),
    {
        **{0: "零", 2: "二", 10: "十", 12: "十二", 22: "二十二", 101: "一百零一", 110: "一百一十"},
        **{
            2005: "两千零五",
            1010: "一千零一十",
            20000: "两万",
            120000: "十二万",
            100010: "十万零一十",
        },
        **{100005000: "一亿零五千", 250000000: "两亿五千万", -2.05: "负二点零五"},
    }.items(),
)
def test_words(number, words):
    assert ZH.words(number) == words


@pytest.mark.parametrize(
    ("number", "noun", "expected"),
    [
        (2, "点球", "两个点球"),
        (2, "粒|进球", "两粒进球"),
        (2, "|球", "两球"),
        (1, "红牌", "一张红牌"),
        (2, "金牌", "两枚金牌"),
        (3, "主场比赛", "三场主场比赛"),
        (3, "场比赛", "三场比赛"),
        (2, "球员", "两名球员"),
        (12, "分", "12分"),
        (2, "分钟", "两分钟"),
        (2.5, "公里", "2.5公里"),
        (1200, "订单", "1200笔订单"),
    ],
)
def test_quantity(number, noun, expected):
    assert "".join(ZH.quantity(number, noun)) == expected


def test_two_is_liang_only_when_it_counts():
    assert (ZH.figure(2), ZH.ordinal(2), ZH.ordinal_words(2)) == ("2", "第2", "第二")
    assert load_language("zh", Style(words_below=0)).quantity(2, "点球") == ("2", "个点球")


def test_compact_goes_by_wan_and_yi():
    numbers = [9999, 12345, 12_340_000, 99_999_999, 250_000_000, 3e12]
    assert [ZH.compact(n) for n in numbers] == ["9999", "1.2万", "1234万", "1亿", "2.5亿", "3万亿"]


def test_money():
    assert ZH.money(2087.5, "CNY") == "¥2,087.50"
    assert ZH.money_words(2087.5, "CNY") == "贰仟零捌拾柒元伍角"
    assert ZH.money_words(10.05, "CNY") == "壹拾元零伍分"
    assert ZH.money_words(250, "USD") == "贰佰伍拾美元整"


@pytest.mark.parametrize(
    ("lemma", "inflection", "expected"),
    [
        ("击败", Inflection(), "击败"),
        ("击败", Inflection(tense="present", plural=True), "击败"),
        ("击败", Inflection(tense="future", passive=True), "将被击败"),
        ("击败", Inflection(aspect="perfect"), "击败了"),
        ("击败", Inflection(aspect="progressive"), "正在击败"),
        ("击败了", Inflection(aspect="perfect", negated=True), "没有击败"),
        ("击败", Inflection(tense="present", negated=True), "不击败"),
        ("击败", Inflection(tense="future", negated=True), "不会击败"),
        ("击败", Inflection(tense="future", form="infinitive"), "击败"),
        ("击败", Inflection(modal="can", negated=True), "不能击败"),
        ("击败", Inflection(tense="future", modal="may"), "可能击败"),
        ("是", Inflection(negated=True), "不是"),
        ("有", Inflection(tense="present", negated=True), "没有"),
    ],
)
def test_verb_group(lemma, inflection, expected):
    assert ZH.conjugate(lemma, inflection) == expected


def test_dates_and_punctuation():
    day = datetime.date(2026, 3, 8)
    assert (ZH.date(day), ZH.weekday(day)) == ("2026年3月8日", "周日")
    assert ZH.separators(4) == ("、", "、", "和")
    assert (ZH.full_stop("绝杀"), ZH.full_stop("绝杀！"), ZH.full_stop("Jr.")) == ("。", "", "。")


def test_pronoun_assumes_no_gender():
    assert ZH.pronoun(None, False, "subject") is None
    assert ZH.pronoun("feminine", True, "possessive") == "她们的"


@pytest.mark.parametrize(
    ("english", "chinese"),
    {
        **{"Brazil": "巴西", "England": "英格兰", "USA": "美国", "West Germany": "西德"},
        **{"Ivory Coast": "科特迪瓦", "Cote d'Ivoire": "科特迪瓦", "Bosnia-Herzegovina": "波黑"},
        **{"Saint Kitts and Nevis": "圣基茨和尼维斯", "DR Congo": "刚果（金）", "Arsenal": None},
    }.items(),
)
def test_country(english, chinese):
    assert ZH.country(english) == chinese
