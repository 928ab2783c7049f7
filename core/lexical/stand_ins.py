"""Words that taxonomies leave out: pronouns, and the marks that extraction puts for names and numbers."""

from typing import NamedTuple


class StandIn(NamedTuple):
    """`words` take the category that most of the nouns in `like` have, or `name` where none is listed."""

    name: str
    words: list[str]
    like: list[str]


_MARKS = {"name": "<name>", "number": "<number>", "time": "<time>"}

# For each language and group: its words, and the nouns that they are like.
_GROUPS = {
    "en": {
        "person": (
            "i me you he him she her we us they them who whom whoever myself yourself himself herself ourselves "
            "themselves someone somebody anyone anybody everyone everybody nobody",
            "person man woman friend teacher child",
        ),
        "thing": ("it itself this that these those which what something anything everything nothing", ""),
        "name": ("", "person man woman friend teacher child"),
        "number": ("", "number amount quantity million dozen hundred"),
        "time": ("", "day year week month"),
    },
    "zh": {
        "person": (
            "我 你 您 他 她 我们 你们 他们 她们 咱 咱们 自己 大家 谁 别人 他人 人家 本人 有人",
            "人 男人 朋友 教师 学生 工人",
        ),
        "thing": ("它 它们 这 那 此 这些 那些 这个 那个 什么 其 之 一切", ""),
        "name": ("", "人 男人 朋友 教师 学生 工人"),
        "number": ("", "数量 数目 数额 整数 百 千 万"),
        "time": ("", "今天 年 星期 上午 季节"),
    },
    "de": {
        "person": ("ich du er sie wir ihr man wer jemand niemand", "person mensch mann frau freund kind"),
        "thing": ("es dies was etwas nichts alles", ""),
        "name": ("", "person mensch mann frau freund kind"),
        "number": ("", "zahl anzahl menge"),
        "time": ("", "tag jahr woche monat"),
    },
}


def stand_ins(language: str) -> list[StandIn]:
    groups = _GROUPS.get(language, dict.fromkeys(_MARKS, ("", "")))
    return [StandIn(name, (words or _MARKS[name]).split(), like.split()) for name, (words, like) in groups.items()]
