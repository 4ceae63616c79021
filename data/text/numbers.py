"""Numbers that are one word, though marks or 点 stand inside them."""

import re

_DIGIT = "[〇零一二三四五六七八九]"
_WHOLE = "[〇零一二两三四五六七八九十百千]"
_NUMBER = r"[0-9]+(?:\.[0-9]+|,[0-9]{3}(?![0-9]))*%?"
_UNITS = "[万亿米元倍吨度秒克升斤尺寸磅级岁]|公[里斤分顷]|[千厘毫][米克升]|[平立]方|美元|小时"

# For folded text.
COMPOUND_NUMBER = re.compile(
    rf"""(?=[0-9]|{_WHOLE}) (?:                               # a quick look first
      (?<![0-9.]) {_NUMBER} (?:[-‐‑–—/:~〜]{_NUMBER})+        # 2024-03-15, 10:30, 3~5
    | 百分之 {_WHOLE}{{1,8}} (?:点{_DIGIT}+)?
    | (?<![这那每]) {_WHOLE}{{1,8}} 点 (?:
          {_DIGIT}+ (?={_UNITS})                              # 一点五米
        | {_DIGIT}{{2,}} (?![分十点起定直样般些]) )           # 三点一四, but not 三点零五分
    )""",
    re.VERBOSE,
)
