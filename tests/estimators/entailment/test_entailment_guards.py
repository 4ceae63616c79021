"""Edits of sentences, with the dropped words in brackets, from raw text."""

import re

import pytest

from jufa.estimators import EntailmentChunker
from jufa.estimators.entailment.guards import GUARDS

cases = str.split

# Each is a drop that the rules derive, under the guard that stops it.
TRAPS = {
    "negation": "他没买[新]车 他[没]买车 "
    "他拒绝[在合同上]签字 他僅買了書，沒買[紅色的]筆 我看不清[远处的]字 "
    "他懒得回[工作]邮件 厂方拒不提供[原始]记录",
    "quantifier": "所有[迟到的]学生都道歉了 [年轻的]老师都走了 他仅吃了[红色的]苹果 "
    "鲜少有人买[红色的]车 他卖光了[红色的]气球 [红色的]气球卖完了 [外国]游客减少了 "
    "最多三个[中国]学生买了书 他们班有三十个[女]学生 [我们]所有的人都去了 "
    "她花光了[上个月的]工资 他们不[都]是学生 她喝干了[杯里的]水 "
    "[迟到的]人统统被罚了站 凡是[带锁的]柜子都被撬了 他每周[彻底]打扫一次 "
    "就他一个人[准时]到了 [许多]学生都走了 路上要一[到两]小时 "
    "大约二十个[中国]学生来了 小王[按时]交了作业，小李没有",
    "condition": "如果他买了[新]车，我就请客 [你去学校，]我就去 [违反规定的，]处以罚款 "
    "考了第一名[，爸爸给你买电脑] [酒后开车的，]吊销驾照 [温度升高，]体积膨胀 "
    "[发现问题，]及时报告 [价格合适，]我买 喝[热]水，有益健康 [他来了，]我就走 "
    "[你不存钱的话，]以后会后悔 [购物满五百元，]本店赠送雨伞 [买了票的]从正门进场 "
    "[他不道歉，]我跟他绝交 [按下红色按钮，]机器停止转动 游客可以拍照[，但不得录像] "
    "雨停了[，我们再走] 谁赢了[，谁请客] 水开了[，放面条]",
    "question": "他来了[？] 他买了[新]车吗",
    "command": "请按[红色的]按钮",
    "comparison": "他是[班里]最高的学生 他是[村里]头号富翁 最好的时间是[明天]早上 "
    "上海是[第二]大城市",
    "modal": "他[可能]去了北京 他可以[在家里]工作 他[可能病了，]没来上班 "
    "他走了[，大概] 飞机[马上]起飞了",
    "attitude": "他以为小王偷了[贵重的]东西 他走了[，我猜] [警方通报，]嫌疑人逃跑了 "
    "他辞职了[，这是不可能的] [信上写着，]他死了 "
    "他[在梦里]见到了奶奶 [专家认为，房价跌了，]销量也跌了",
    "disjunction": "他买了书[或者笔] 他买了[书、]笔或者纸 他[唱歌或者]跳舞 他不是老师[，就是医生]",
    "quotation": "他读了《老人[与海]》",
    "privative": "他买了一幅[假的]画 [前任]校长来了 他戴着[塑料]珍珠 他是[所谓的]专家 "
    "他完成了[一半的]任务 他完成了[30%的]任务 桌上插着一束[纸]玫瑰 他是[自封的]皇帝 "
    "他是[被撤职的]市长 他通过了[第一轮]考试 他是[检方指控的]凶手",
    "idiom": "他去了北京[师范]大学 他炒了[鱿]鱼 冰岛遭遇了[金融]海啸 他是球队的[黑]马",
    "adverbial": "他[曾经]住在北京 [在剧本里，]他杀了国王 他[基本]完成了任务 "
    "[剧中]她嫁给了一位将军 [在舞台上，]哥哥杀了父亲 他[经常]不吃早饭 他加了糖[（如果有）] "
    "我[下个月]毕业了",
    "state": "[饥饿的]狼攻击人类 [懒惰的]人在床上吃饭 他[过去]抽烟 一个[合格的]司机遵守规则 "
    "[能被二整除的]整数是偶数 [野生的]蘑菇有毒 公众[在使用设施时，]应当遵守秩序 "
    "孤儿是指[失去父母的]孩子 警察可以[依法]使用武器 公司应当支付[合同规定的]赔偿",
    "roles": "妈妈[给孩子]洗了澡 他[养了一只猫，]很可爱 [小王的]妈妈来了 "
    "他[天天熬夜，]对身体不好 门[开了，]走了进去 他[给狗]吃了一根骨头 他扭伤了[小王的]脚 "
    "他[牵着马]喝了水 她丈夫[去世了，]改嫁了",
    "collective": "哥哥[和姐姐]是同学 机票[和酒店]花了八千元 中国[和美国]建立了外交关系 "
    "地震[和海啸]夺走了两万人的生命 五十名工人[和村民]受了伤 小王[和小李]长得很像 "
    "这条路连接北京[和天津] 这个球是黑色[和白色]的 他花一万元买了[电脑和]手机",
    "complement": "政府打击[偷税的]企业 他企盼[坐船]去上海 他躲着[认识他的]人",
}
UPWARD = cases("""
    [三天后]他回到了北京 [1992年,]县里建成了第一座水厂 她[会心地]笑了 [无情的]洪水冲走了房子
    一个[没穿衬衫的]男孩来了 他[没买书，]去了学校 所有学生都买了[新]书 哥哥[和姐姐]都是医生
    [过量的]运动伤害了身体 他访问了[法国和]德国 [嗯，]他来了 至少三个[中国]学生买了书
    如果下雨，他就会带一把[黑色的]伞 不是所有[中国]学生都来了 大多数学生买了[新]书
    医生治好了[生病的]孩子 他[因为生病]请了假 他[打开冰箱]拿了一瓶水 他[脱下外套，]坐了下来
    [年轻的]经理笑了，他以为下雨了 他没买书[或者笔] 老师送了[小明]一本书
    [1987年，]村里修了第一条公路 他[得意地]笑了 他[无情地]拒绝了她 他说，小王买了[新]车
    学校应当建立[安全]制度 他[只]买了苹果 他参观了故宫[（北京）] 他去了上海[，你知道吗？]
    [面条很筋道，]汤也很鲜 要加强管理[，提高效率] 他们[调查、]处理了事故 [作家]鲁迅是浙江人
    酒店提供[免费]早餐 继续推进[价格]改革 [美国]官员表示，谈判已经结束
    申请人应当[填写表格，并]提交材料 他[不小心]打碎了花瓶 他[多次]访问中国 把土豆[仔细]洗干净
    他住在[广东省]深圳市 他出生在广东省[深圳市] 他没见到[作家]鲁迅 大家[，包括我，]都去了
    他没去故宫[（北京）] 禁止携带刀具[和炸药] 产量增长了[一成] 他[为了赶火车]起了个早
    [另一方面，]如果下雨，比赛就取消 [除了英语，]她还学了法语 他喝完了一杯[热]牛奶
    他不想去[，我也不想] 工人们罢工[以抗议减薪] 她[给女儿]织了一条围巾 他[在推特上]表示，他会来
""")
DOWNWARD = cases("""
    他没买[新]车 每个[中国]学生都通过了考试 没有人喜欢[红色的]车 最多三个学生买了[新]书
    很少有人买[红色的]车 如果他买了[新]车，我就请客 他不是[外科]医生 禁止[在室内]吸烟
    他不会[在海里]游泳 他买了书[或者笔]
""")
NEITHER = cases("""
    他买了[新]车 大多数[中国]学生买了书 恰好三个学生买了[新]书 只有[中国]学生买了书
    他没见到[前任]校长 他没吃饭就去了[新]学校 他不知道小王买了[新]车 他拒绝了[小王的]邀请
    他没买那辆[红色的]车 [昨天]他没来 所有[女]员工一共捐了十万元 每个[农村]家庭平均有一辆车
    她没告诉[出轨的]丈夫 他不喝[热]水会渴死 因为没有[新]车，他每天走路
""")


def drop(marked):
    return re.sub(r"[][]", "", marked), re.sub(r"\[.*]", "", marked)


def yeses(marked, pair):
    labels = EntailmentChunker().predict(list(map(pair, marked)))
    return [case for case, label in zip(marked, labels, strict=True) if label == "entailment"]


@pytest.mark.parametrize("guard", GUARDS)
def test_the_guard_stops_what_the_rules_derive(guard):
    X = list(map(drop, TRAPS[guard].split()))
    alone = EntailmentChunker(guards=[guard]).explain(X)
    assert [p for p, a in zip(X, alone, strict=True) if f"guard {guard} (" not in a.reason] == []
    assert set(EntailmentChunker(guards=[]).predict(X)) == {"entailment"}
    assert set(EntailmentChunker().predict(X)) == {"unknown"}


def test_words_may_go_in_an_upward_context():
    assert yeses(UPWARD, drop) == UPWARD


def test_words_may_come_only_in_a_downward_context():
    assert yeses(DOWNWARD + NEITHER + UPWARD, lambda marked: drop(marked)[::-1]) == DOWNWARD
    assert yeses(DOWNWARD, drop) == []


def test_an_addition_is_reported_in_both_sentences():
    pairs = [("他没买车。", "他没买红色的车。"), ("他没见到校长。", "他没见到前任校长。")]
    added, refused = EntailmentChunker().explain(pairs)
    assert added.reason == "modifier (省略修饰语): 车 → 红色的车"
    assert refused.reason == "前任 cannot be added: guard privative (前任)."
