"""GSD's function words to Universal Dependencies. Each rule edits a tree in place."""

from .nodes import Node, Nodes, vocabulary

SUBJECTS = ("nsubj", "nsubj:pass", "csubj")

_COVERBS = vocabulary(
    "在 于 由 以 从 自 对 向 往 给 为 与 和 跟 同 比 据 根据 依 依据 依照 按 按照 随 随着 沿 沿着 "
    "经 经由 通过 透过 至 截至 直到 直至 除 除了 对于 关于 至于 凭 凭借 藉由 离 距 朝 替 为了 "
    "针对"
)
_AFTER_VERB = vocabulary("在 于 到 至 自 给 向 往 为 以 由")
# After these verbs, 到 is a result and what follows is the object.
_ATTAINING = vocabulary(
    "感受 感觉 注意 意识 认识 了解 体会 体验 观察 观测 考虑 接触 涉及 牵涉 影响 威胁 享受 接收 "
    "收集 检测 侦测 探测 察觉 遭受 遭遇 学习 联想 捕捉 获取 寻找 预料 关系 领悟 照顾 发现"
)
_APPOINTING = vocabulary("以 任命 封 册封 立 选 推选 推举 聘 拜 尊 奉 称 视 娶 收 定 改 命名")
_DIRECTIONS = frozenset("上下进出回过起来去")
_SUBORDINATORS = vocabulary(
    "如果 若 若是 假如 假使 要是 倘若 如 虽然 虽 尽管 即使 就算 纵使 即便 哪怕 无论 不论 不管 "
    "只要 只有 一旦 除非 既然 因为 因 由于 之所以 不但 不仅"
)
_CLAUSE_MARKERS = vocabulary("所 来 去 以")
_LOCALIZERS = vocabulary(
    "上 下 中 内 外 里 间 前 后 旁 边 之上 之下 之中 之内 之外 之间 之前 之后 以上 以下 以内 以外 "
    "以前 以后 以来 以东 以南 以西 以北 左右 当中"
)
_ADVERBS = vocabulary("此外 同时 最终 另外 首次")


def is_clause(node: Node) -> bool:
    return node.upos in ("VERB", "ADJ", "AUX") or node.has("cop", *SUBJECTS)


def demote_coverbs(nodes: Nodes) -> None:
    """在 of 在北京工作 is a preposition below its noun, and so is 由 of 由他负责."""
    for node in nodes:
        if node.key not in _COVERBS or node.upos not in ("VERB", "ADP") or node.has("aux"):
            continue
        objects = [child for child in node.dependents("obj") if node < child]
        clauses = [child for child in node.dependents("ccomp") if node < child]
        is_modifier = node.relation in ("advcl", "acl", "acl:relcl", "amod", "nmod:tmod", "obl")
        if objects and is_modifier and not node.has(*SUBJECTS):
            _demote_to_case(node, objects[0])
        elif clauses and node.key == "由" and (agents := clauses[0].dependents("nsubj")):
            clauses[0].replace(node, "case")
            node.give_children(clauses[0])
            node.attach(agents[0])
            node.upos, agents[0].relation = "ADP", "obl:agent"


def _demote_to_case(coverb: Node, noun: Node) -> None:
    head = coverb.head
    modifies_noun = coverb.has("mark:rel") or (head is not None and not is_clause(head))
    noun.replace(coverb, "case")
    noun.relation = "nmod" if modifies_noun else "obl"
    coverb.upos = "ADP"
    for child in list(coverb.children):
        if child.relation == "mark:rel":
            child.attach(noun, "case")
        else:
            child.attach(noun if modifies_noun or coverb < child else head)


def free_copulas(nodes: Nodes) -> None:
    """为 is a verb in 以农业为主 and in 选他为代表, and the noun before it is no subject."""
    for node in nodes:
        predicate = node.head
        if node.key != "为" or node.relation != "cop" or predicate is None:
            continue
        verb, nouns = predicate.head, predicate.dependents("nsubj")
        if predicate.relation != "ccomp" or verb is None or not nouns or verb.has("obj"):
            continue
        if verb.key not in _APPOINTING:
            continue
        node.replace(predicate, "obj")
        node.retag("VERB", "xcomp")
        for child in list(predicate.children):
            if child < node:
                child.attach(node)
        nouns[0].attach(verb, "obj")
        if verb.key == "以":
            node.replace(verb, "case")
            verb.give_children(node)
            verb.attach(nouns[0])
            verb.upos, nouns[0].relation = "ADP", "obl"


def demote_conjunctions(nodes: Nodes) -> None:
    """因为 of 这是因为下雨 marks the clause after it, and does not head it."""
    for node in nodes:
        complements = [child for child in node.dependents("ccomp", "xcomp", "obj") if node < child]
        is_marker = node.upos == "ADP" or node.key == "随着"
        if is_marker and complements and node.relation not in ("case", "mark"):
            complements[0].replace(node, "case")
            node.upos = "ADP"
            node.give_children(complements[0])


def mark_complements(nodes: Nodes) -> None:
    """到 of 增加到八十元 marks an `obl`. 起来 is `compound:dir`, and 成 or 完 `compound:vv`."""
    for node in nodes:
        verb = node.head
        if node.relation != "mark" or verb is None or node < verb:
            continue
        if node.upos != "VERB" and node.key not in _AFTER_VERB:
            continue
        nouns = [child for child in verb.dependents("obj", "iobj", "obl") if node < child]
        clauses = [child for child in verb.dependents("xcomp", "ccomp") if node < child]
        is_result = node.key == "到" and verb.key in _ATTAINING
        if nouns and node.key in _AFTER_VERB and not is_result:
            nouns[0].relation = "obl"
            node.attach(nouns[0], "case")
            node.upos = "ADP"
        elif clauses and node.key in _AFTER_VERB and not is_result:
            node.attach(clauses[0])
            node.upos = "ADP"
        else:
            node.retag("VERB", "compound:dir" if node.key[0] in _DIRECTIONS else "compound:vv")


def mark_agents(nodes: Nodes) -> None:
    """In 被警察带走, 警察 is `obl:agent` and 被 its preposition."""
    for verb in nodes:
        for marker in verb.dependents("aux:pass"):
            for noun in verb.dependents("nsubj", "obl", "obl:agent"):
                if marker < noun < verb and (noun.relation != "obl" or not noun.has("case")):
                    noun.relation = "obl:agent"
                    marker.attach(noun, "case")
                    marker.upos = "ADP"
                    break


def retag_adverbs(nodes: Nodes) -> None:
    """也, 都 and 就 are adverbs, and so is the 没有 of 没有成功."""
    for node in nodes:
        is_linker = node.upos == "SCONJ" and node.relation == "mark"
        if (
            is_linker
            and node.key not in _CLAUSE_MARKERS | _SUBORDINATORS
            or (
                node.key in _ADVERBS
                and node.relation in ("obl", "nmod:tmod")
                and not node.phrase()[1:]
            )
        ):
            node.retag("ADV", "advmod")
        elif node.key in ("没有", "没", "无法") and not node.has("obj") and node.has("xcomp"):
            verb = node.dependents("xcomp")[0]
            verb.replace(node, "advmod")
            node.give_children(verb)
            node.upos = "ADV"


def mark_subordinators(nodes: Nodes) -> None:
    """如果 and 为了 are `mark` of a clause, which is then `advcl`."""
    for node in nodes:
        clause = node.head
        if node.upos != "ADP" or node.relation not in ("case", "mark") or clause is None:
            continue
        is_conjunction = node.key in _SUBORDINATORS and node < clause
        has_preposition = clause.relation.startswith(("obl", "nmod"))
        if is_clause(clause) and (is_conjunction or not has_preposition):
            node.retag("SCONJ" if is_conjunction else "ADP", "mark")
            is_adverbial = clause.relation in ("xcomp", "ccomp", "acl", "dislocated", "obl")
            if is_adverbial and clause.head is not None and clause < clause.head:
                clause.relation = "advcl" if is_clause(clause.head) else "acl"
            elif clause.relation == "xcomp" and is_conjunction and clause.head is not None:
                clause.relation = "ccomp" if clause.head.key == "是" else "advcl"


def mark_localizers(nodes: Nodes) -> None:
    """上 of 桌子上 is `case:loc`."""
    for node in nodes:
        if node.head is not None and node.head < node:
            is_localizer = node.relation in ("acl", "appos") and node.key in _LOCALIZERS
            if is_localizer or (node.relation == "case" and node.upos == "ADP"):
                node.retag("ADP", "case:loc")


def retag_particles(nodes: Nodes) -> None:
    """的 and 地 are `PART`, and a particle that ends a clause is `discourse:sp`."""
    for node in nodes:
        if node.relation in ("mark:rel", "mark:adv"):
            node.upos = "PART"
        elif node.relation == "discourse" and node.key == "的话":
            node.retag("PART", "mark")
        elif node.relation == "discourse" and node.head is not None:
            if node.head < node:
                node.retag("PART", "discourse:sp")
            else:
                node.upos = "INTJ"


PARTICLE_RULES = (
    demote_coverbs,
    free_copulas,
    demote_conjunctions,
    mark_complements,
    mark_agents,
    retag_adverbs,
    mark_subordinators,
    mark_localizers,
    retag_particles,
)
