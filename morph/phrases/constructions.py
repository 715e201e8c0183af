"""The grammar of phrases: the constructions that lead from one state of a reading to the next.

A phrase is a run of groups. A `Step` takes one token into the current group. A `Turn` takes none:
it opens the next group, and says which cells that may have and what it does when the phrase is
inflected. Costs are in nats, and the cheapest way through all the tokens is the reading.
"""

from __future__ import annotations

from enum import IntFlag, auto
from typing import NamedTuple

from morph.grammar.traits import (
    ACCUSATIVE_CELLS,
    CASE_CELLS,
    FEMININE_CELLS,
    GENITIVE_CELLS,
    INSTRUMENTAL_CELLS,
    MASCULINE_CELLS,
    NOMINATIVE_CELLS,
    PLURAL_CELLS,
)
from morph.phrases.notions import (
    ADJECTIVE,
    ADVERB,
    AGREES,
    ANYTHING,
    APPOSED,
    AS_INFINITIVE,
    AS_OBLIQUE,
    AS_PLURAL,
    AS_PREDICATE,
    AS_SINGULAR,
    CAPITALISED,
    CARDINAL,
    CLOSE_BRACKET,
    CLOSE_QUOTE,
    COMMA,
    CONJUNCTION,
    DASH,
    DEPENDENT,
    DIGITS,
    EASTERN,
    FAMILY_NAME,
    FATHERS_NAME,
    FINITE,
    FIXED_HALF,
    FOREIGN,
    FROZEN,
    GIVEN_NAME,
    HALF,
    HEAD,
    HUMAN_NAME,
    IN_PLURAL,
    INFINITIVAL,
    INFINITIVE,
    INITIAL,
    IS_COUNTED,
    JOINT,
    LABEL,
    LAST_CASE,
    LINKING,
    MAIN,
    MAIN_CASE,
    MAIN_CELLS,
    MAIN_NUMBER,
    MODIFIER,
    MONTH,
    NAME,
    NAME_PARTICLE,
    NEEDS_A_ROLE,
    NOMINAL,
    NUMBERED,
    NUMERAL,
    OPEN_BRACKET,
    OPEN_QUOTE,
    ORDINAL,
    OTHER_MARK,
    PARTICIPLE,
    PARTICLE,
    PATRONYMIC_PARTICLE,
    PERSONAL,
    PREDICATE,
    PREDICATIVE,
    PREPOSITION,
    RELATION,
    RELATIVE,
    RESUMED,
    ROUND,
    SAME_CASE,
    SAME_MODE,
    SCALE,
    SELF_SUFFICIENT,
    SETTLEMENT,
    SHORT_FORM,
    SYLLABLE,
    TAKES_OBJECT,
    UNCHANGING,
    UNPRICED,
    UNTIED,
    WHOLE,
)


class At(IntFlag):
    """What has just been read."""

    START = auto()
    OPEN = auto()  # a turn, so the group is still empty
    ADVERB = auto()
    MODIFIERS = auto()
    MODIFIERS_JOINT = auto()
    JOINED_MODIFIERS = auto()
    INSERT = auto()  # words that depend on a participle whose noun is still to come
    NOUN = auto()
    NOUN_JOINT = auto()
    BARE_ADJECTIVE = auto()
    CLOSED = auto()  # something that nothing more can join
    GIVEN = auto()
    GIVEN_JOINT = auto()
    PARTNER_DUE = auto()
    PARTNER = auto()  # the second of two first names that are joined
    SURNAME_DUE = auto()
    SURNAME = auto()  # with no first name yet
    SURNAME_COMMA = auto()
    SURNAME_GIVEN = auto()
    FULL_NAME = auto()
    ALIAS_DUE = auto()
    ALIAS = auto()
    EASTERN_SURNAME = auto()
    EASTERN_SYLLABLE = auto()
    CARDINALS = auto()
    HALF_DUE = auto()
    COUNTED = auto()
    ORDINAL_DUE = auto()
    VERB_DUE = auto()
    VERB = auto()
    LINKING_VERB = auto()
    JOINT = auto()
    COMMA = auto()
    DASH = auto()
    BRACKET = auto()
    PREPOSITION = auto()
    ENCLOSED = auto()  # inside quotes, brackets or a subordinate clause
    SENTENCE = auto()


NAMED = At.GIVEN | At.SURNAME | At.SURNAME_GIVEN | At.FULL_NAME
NOUNS = At.NOUN | At.CLOSED | At.CARDINALS
NOUN_GROUP = NOUNS | At.BARE_ADJECTIVE | NAMED
VERBS = At.VERB | At.LINKING_VERB
ENDED = NOUN_GROUP | VERBS
LINKED = At.JOINT | At.COMMA | At.DASH | At.BRACKET
HEAD_DUE = At.OPEN | At.MODIFIERS | At.JOINED_MODIFIERS
HEADLESS = HEAD_DUE | At.CARDINALS | At.ORDINAL_DUE
FINAL = ENDED | LINKED | At.ENCLOSED | At.SENTENCE | At.PREPOSITION

DATIVE_CELLS = GENITIVE_CELLS << 4
LOCATIVE_CELLS = INSTRUMENTAL_CELLS << 4
OBLIQUE_CELLS = CASE_CELLS & ~NOMINATIVE_CELLS
GOVERNED_CELLS = OBLIQUE_CELLS & ~LOCATIVE_CELLS  # with no preposition
SINGULAR_CELLS = CASE_CELLS & ~PLURAL_CELLS


class When(NamedTuple):
    """Classes of which a word must have one, if any are given, and those that it must lack."""

    has: int = 0
    lacks: int = 0


ALWAYS = When()


class Step(NamedTuple):
    name: str
    reason: str
    after: At
    kind: int
    then: At
    role: int = FROZEN
    link: int = UNTIED
    cost: float = 0
    cells: int = CASE_CELLS
    word: When = ALWAYS
    last: When = ALWAYS  # the latest head; or the latest word, in a group that has none yet
    main: When = ALWAYS  # the latest head that declines
    mode: int = SAME_MODE
    opening: int = UNPRICED


class Turn(NamedTuple):
    name: str
    reason: str
    after: At
    mode: int
    link: int = UNTIED
    cost: float = 0
    cells: int = CASE_CELLS
    word: When = ALWAYS  # the first word of the new group
    last: When = ALWAYS
    main: When = ALWAYS
    opening: int = UNPRICED
    then: At = At.OPEN


# A table reads better with a construction to a line or two.
# fmt: off
NOUN_PHRASES: list[Step | Turn] = [
    Turn("singular", "a phrase is usually given in its dictionary form",
         At.START, MAIN, cells=NOMINATIVE_CELLS & SINGULAR_CELLS, opening=AS_SINGULAR),
    Turn("plural", "новые книги",
         At.START, MAIN, cells=NOMINATIVE_CELLS & PLURAL_CELLS, opening=AS_PLURAL),
    Turn("oblique", "новой книге", At.START, MAIN, cells=OBLIQUE_CELLS, opening=AS_OBLIQUE),
    Step("leading quote", "«Красная площадь» declines inside its quotes",
         At.START, OPEN_QUOTE, At.START),
    Step("leading mark", "#новости, (копия)", At.START, OTHER_MARK, At.START, cost=1),
    Step("leading bracket", "the same", At.START, OPEN_BRACKET, At.START, cost=1),
    Step("head", "a noun agrees with the adjectives before it",
         HEAD_DUE, NOMINAL, At.NOUN, HEAD, AGREES, last=When(lacks=DIGITS)),
    Step("modifier", "so do they with each other",
         HEAD_DUE, ADJECTIVE, At.MODIFIERS, MODIFIER, AGREES),
    Step("adverb", "очень важное письмо", HEAD_DUE, ADVERB, At.ADVERB, cost=1),
    Step("second adverb", "не очень важное", At.ADVERB, ADVERB, At.ADVERB, cost=1),
    Step("modifier after an adverb", "it is what the adverb describes",
         At.ADVERB, ADJECTIVE, At.MODIFIERS, MODIFIER, AGREES, 1),
    Step("head after an adverb", "только факты, не резидент",
         At.ADVERB, NOMINAL, At.NOUN, HEAD, AGREES, 3),
    Step("adjective as head after an adverb", "очень важное",
         At.ADVERB, ADJECTIVE, At.BARE_ADJECTIVE, HEAD, AGREES, 3),
    Step("cardinal after an adverb", "почти три года",
         At.ADVERB, CARDINAL, At.CARDINALS, NUMERAL, SAME_CASE, 1),
    Step("foreign modifier", "IT компания", HEAD_DUE, FOREIGN, At.MODIFIERS, cost=1.5),
    Step("numbered head", "in «5 класса» the digits are an ordinal",
         At.MODIFIERS, NOMINAL, At.NOUN, HEAD, AGREES, -1, word=When(NUMBERED), last=When(DIGITS)),
    Step("other numbered head", "3 больница; but 1 сентября is a date",
         At.MODIFIERS, NOMINAL, At.NOUN, HEAD, AGREES, 2.5, SINGULAR_CELLS, When(lacks=MONTH),
         When(DIGITS)),
    Step("fixed half", "интернет магазин is a compound that has lost its hyphen",
         HEAD_DUE, NOMINAL, At.MODIFIERS, cost=3.5, word=When(FIXED_HALF)),
    Step("dash before the head", "Санкт - Петербург", At.MODIFIERS, DASH, At.MODIFIERS, cost=2),
    Step("quote before the head", "новая «Правда»", At.MODIFIERS, OPEN_QUOTE, At.MODIFIERS, cost=1),
    Step("foreign head", "новый iPhone", HEAD_DUE, FOREIGN, At.NOUN, HEAD, AGREES, 1.5),
    Step("adjective as head", "заведующий кафедрой, первое сентября",
         HEAD_DUE, ADJECTIVE, At.BARE_ADJECTIVE, HEAD, AGREES, 2.5),
    Step("joint of modifiers", "тихий и тёплый вечер", At.MODIFIERS, JOINT, At.MODIFIERS_JOINT),
    Step("comma of modifiers", "тихий, тёплый вечер", At.MODIFIERS, COMMA, At.MODIFIERS_JOINT),
    Step("adverb after a joint", "тихий и очень тёплый вечер",
         At.MODIFIERS_JOINT, ADVERB, At.MODIFIERS_JOINT, cost=1),
    Step("joined modifier", "both describe the noun",
         At.MODIFIERS_JOINT, ADJECTIVE, At.JOINED_MODIFIERS, MODIFIER, AGREES),
    Step("shared plural", "Московская и Тверская области",
         At.JOINED_MODIFIERS, NOMINAL, At.NOUN, HEAD, IN_PLURAL, 1.5),
    Step("insert", "вступивший в силу закон", At.MODIFIERS, PREPOSITION, At.INSERT, cost=1),
    Step("participle's object", "принятый Думой закон",
         At.MODIFIERS, ANYTHING, At.INSERT, cost=3.5, word=When(lacks=NEEDS_A_ROLE),
         last=When(PARTICIPLE)),
    Step("rest of an insert", "each word makes it less likely",
         At.INSERT, ANYTHING, At.INSERT, cost=1.5, word=When(lacks=NEEDS_A_ROLE)),
    Step("head after an insert", "it still agrees", At.INSERT, NOMINAL, At.NOUN, HEAD, AGREES, 1),
    Step("modifier after an insert", "the same",
         At.INSERT, ADJECTIVE, At.MODIFIERS, MODIFIER, AGREES),
    Step("adjective after its noun", "холера неуточнённая",
         At.NOUN | At.NOUN_JOINT, ADJECTIVE, At.NOUN, MODIFIER, AGREES, 1.5,
         word=When(lacks=CAPITALISED | UNCHANGING | RELATIVE)),
    Step("adverb after a noun", "бумага особо прочная",
         At.NOUN | At.NOUN_JOINT, ADVERB, At.NOUN_JOINT, cost=1),
    Step("joint after a noun", "торговля оптовая и розничная",
         At.NOUN, JOINT, At.NOUN_JOINT, cost=1),
    Turn("late participle", "вирус, поражающий нервы",
         At.COMMA, RESUMED, MAIN_CELLS, -4.2, word=When(PARTICIPLE),
         main=When(lacks=PREDICATIVE | INFINITIVAL)),
    Turn("late adjective", "новообразование губы, неуточнённое",
         At.COMMA, RESUMED, MAIN_CELLS, -1, main=When(lacks=PREDICATIVE | INFINITIVAL)),
    Turn("late adjective with no comma", "новообразование губы неуточнённое",
         NOUN_GROUP, RESUMED, MAIN_CELLS, 1, word=When(lacks=CAPITALISED)),
    Turn("name after its noun", "Республика Сербская",
         At.NOUN, RESUMED, MAIN_CELLS, -0.5, word=When(CAPITALISED),
         last=When(CAPITALISED, SELF_SUFFICIENT)),
]

PEOPLE: list[Step | Turn] = [
    Step("first name", "Иван; уважаемый Иван", HEAD_DUE, GIVEN_NAME, At.GIVEN, NAME, AGREES),
    Step("second first name", "Хосе Мануэль", At.GIVEN, GIVEN_NAME, At.GIVEN, NAME, AGREES, 1.5),
    Step("patronymic", "Иван Петрович", At.GIVEN, FATHERS_NAME, At.GIVEN, NAME, AGREES, -0.5),
    Step("patronymic alone", "Петрович", HEAD_DUE, FATHERS_NAME, At.GIVEN, NAME, AGREES, 1),
    Step("surname last", "Иван Сидоров",
         At.GIVEN | At.SURNAME_DUE, FAMILY_NAME, At.FULL_NAME, NAME, AGREES, -1.2),
    Step("joint of first names", "Иван и Мария Петровы", At.GIVEN, JOINT, At.GIVEN_JOINT),
    Turn("partner", "the two have one case",
         At.GIVEN_JOINT, SAME_MODE, LAST_CASE, then=At.PARTNER_DUE),
    Step("partner's first name", "Мария", At.PARTNER_DUE, GIVEN_NAME, At.PARTNER, NAME, AGREES),
    Step("partner's patronymic", "Мария Ивановна",
         At.PARTNER, FATHERS_NAME, At.PARTNER, NAME, AGREES, -0.5),
    Step("shared surname", "here a surname's plural is the usual form",
         At.PARTNER, FAMILY_NAME, At.FULL_NAME, NAME, IN_PLURAL, -4),
    Step("second surname", "Габриэль Гарсиа Маркес",
         At.FULL_NAME, FAMILY_NAME, At.FULL_NAME, NAME, AGREES, 2),
    Step("initials first", "А. С. Пушкин, Джон Ф. Кеннеди",
         HEAD_DUE | At.GIVEN | At.SURNAME_DUE, INITIAL, At.SURNAME_DUE),
    Step("particle", "Шарль де Голль, Ван Гог",
         HEAD_DUE | At.GIVEN | At.SURNAME_DUE, NAME_PARTICLE, At.SURNAME_DUE, word=When(PARTICLE)),
    Step("particle of a second surname", "Луис Инасиу Лула да Силва",
         At.FULL_NAME, NAME_PARTICLE, At.SURNAME_DUE, cost=1, word=When(PARTICLE)),
    Step("surname first", "Сидоров Иван",
         HEAD_DUE, FAMILY_NAME, At.SURNAME, NAME, AGREES, 0.3, word=When(lacks=UNCHANGING)),
    Step("unchanging surname first", "it fits any case, so it must earn less trust",
         HEAD_DUE, FAMILY_NAME, At.SURNAME, NAME, AGREES, 0.8, word=When(UNCHANGING)),
    Step("first name after the surname", "the order of lists and documents",
         At.SURNAME | At.SURNAME_COMMA, GIVEN_NAME, At.SURNAME_GIVEN, NAME, AGREES, 0.5),
    Step("comma after a surname", "Сидоров, Иван Петрович", At.SURNAME, COMMA, At.SURNAME_COMMA),
    Step("patronymic last", "Сидоров Иван Петрович",
         At.SURNAME_GIVEN, FATHERS_NAME, At.FULL_NAME, NAME, AGREES, -2.2),
    Step("father's first name", "Алиев Ильхам Гейдар оглы",
         At.GIVEN | At.SURNAME_GIVEN, GIVEN_NAME, At.SURNAME_DUE, cost=4),
    Step("closing particle", "оглы ends the patronymic",
         At.SURNAME_DUE | At.FULL_NAME, NAME_PARTICLE, At.GIVEN, cost=-3,
         word=When(PATRONYMIC_PARTICLE)),
    Step("initials last", "Сидоров И. П.",
         At.SURNAME | At.SURNAME_GIVEN | At.FULL_NAME, INITIAL, At.FULL_NAME, cost=-0.5),
    Step("bracket of a former surname", "Иванова (Петрова) Анна",
         At.SURNAME | At.FULL_NAME, OPEN_BRACKET, At.ALIAS_DUE),
    Step("former surname", "it declines too", At.ALIAS_DUE, FAMILY_NAME, At.ALIAS, NAME, AGREES),
    Step("end of a former surname", "the name may go on", At.ALIAS, CLOSE_BRACKET, At.SURNAME),
    Step("eastern surname", "in Ким Чен Ын, only the last part declines",
         HEAD_DUE, NAME_PARTICLE, At.EASTERN_SURNAME, word=When(EASTERN)),
    Step("eastern syllable", "the same",
         At.EASTERN_SURNAME, ANYTHING, At.EASTERN_SYLLABLE, word=When(SYLLABLE)),
    Step("eastern first name", "it declines as a man's surname would",
         At.EASTERN_SURNAME | At.EASTERN_SYLLABLE, FAMILY_NAME, At.FULL_NAME, NAME, AGREES, -1,
         MASCULINE_CELLS),
    Turn("title and name", "директору школы Анне Петровой",
         NOUN_GROUP | At.COMMA | At.DASH, APPOSED, MAIN_CASE, 0.3, word=When(HUMAN_NAME),
         main=When(PERSONAL, RELATION)),
    Turn("relation and name", "другу Ивану Петрову, but другу Александра Пушкина",
         NOUN_GROUP, APPOSED, MAIN_NUMBER, 1.5, word=When(HUMAN_NAME), main=When(RELATION)),
    Turn("relations and names", "братьям Ивану и Петру; but ученики Петрова are his",
         NOUN_GROUP, APPOSED, MAIN_CASE, 3, word=When(HUMAN_NAME), main=When(RELATION)),
    Turn("family", "супругам Покровским: after several people, a surname's plural is usual",
         NOUNS, APPOSED, MAIN_NUMBER, -1.5, PLURAL_CELLS, When(HUMAN_NAME),
         main=When(PERSONAL, HUMAN_NAME)),
    Turn("dependent title and name", "указ президента Бориса Ельцина",
         NOUN_GROUP, SAME_MODE, LAST_CASE, 0.6, word=When(HUMAN_NAME),
         last=When(PERSONAL, RELATION)),
    Turn("name and epithet", "Пётр Первый, Екатерина Великая",
         NAMED, SAME_MODE, LAST_CASE, 1, word=When(ORDINAL)),
]

NUMBERS: list[Step | Turn] = [
    Step("cardinal", "пять книг",
         HEAD_DUE, CARDINAL, At.CARDINALS, NUMERAL, SAME_CASE, word=When(lacks=SCALE)),
    Step("further cardinal", "every word of a number has its case",
         At.CARDINALS, CARDINAL, At.CARDINALS, NUMERAL, SAME_CASE, -1.5, word=When(lacks=SCALE)),
    Step("scale", "тысяча рублей",
         HEAD_DUE, CARDINAL, At.CARDINALS, NUMERAL, SAME_CASE, 0.5, word=When(SCALE)),
    Step("counted scale", "in две тысячи, the thousands are counted",
         At.CARDINALS, CARDINAL, At.CARDINALS, NUMERAL, IS_COUNTED, word=When(SCALE)),
    Step("with a half", "два с половиной часа", At.CARDINALS, PREPOSITION, At.HALF_DUE),
    Step("half", "the whole number still governs",
         At.HALF_DUE, NOMINAL, At.CARDINALS, word=When(HALF)),
    Step("counted modifier", "пять новых книг",
         At.CARDINALS | At.COUNTED, ADJECTIVE, At.COUNTED, MODIFIER, IS_COUNTED),
    Step("counted noun", "пять книг; but 2 мая is a date",
         At.CARDINALS | At.COUNTED, NOMINAL, At.CLOSED, HEAD, IS_COUNTED, -0.5,
         word=When(lacks=MONTH)),
    Step("counted adjective", "пять десятых",
         At.CARDINALS | At.COUNTED, ADJECTIVE, At.CLOSED, HEAD, IS_COUNTED, 0.5),
    Turn("fraction", "три целых пять десятых", At.CLOSED, SAME_MODE, LAST_CASE, last=When(WHOLE)),
    Step("start of an ordinal", "in двадцать первый, only the last word declines",
         HEAD_DUE | At.ORDINAL_DUE, CARDINAL, At.ORDINAL_DUE, word=When(lacks=DIGITS)),
    Step("ordinal", "двадцать первый век",
         At.ORDINAL_DUE, ADJECTIVE, At.MODIFIERS, MODIFIER, AGREES, -1, word=When(ORDINAL),
         last=When(ROUND)),
    Step("ordinal as head", "двадцать третье февраля",
         At.ORDINAL_DUE, ADJECTIVE, At.BARE_ADJECTIVE, HEAD, AGREES, word=When(ORDINAL),
         last=When(ROUND)),
]

PREDICATES: list[Step | Turn] = [
    Step("leading adverb", "не оплатил", At.START, ADVERB, At.VERB_DUE, cost=1),
    Step("second leading adverb", "ещё не оплатил", At.VERB_DUE, ADVERB, At.VERB_DUE, cost=1),
    Step("infinitive", "дать взятку",
         At.START | At.VERB_DUE, INFINITIVE, At.VERB, PREDICATE, opening=AS_INFINITIVE, mode=MAIN),
    Step("finite verb", "оплатил заказ",
         At.START | At.VERB_DUE, FINITE, At.VERB, PREDICATE, opening=AS_PREDICATE, mode=MAIN),
    Step("short form", "готов помочь",
         At.START | At.VERB_DUE, SHORT_FORM, At.VERB, PREDICATE, opening=AS_PREDICATE, mode=MAIN),
    Step("linking verb", "был принят",
         At.START | At.VERB_DUE, FINITE, At.LINKING_VERB, PREDICATE, word=When(LINKING),
         opening=AS_PREDICATE, mode=MAIN),
    Step("linking infinitive", "быть принятым",
         At.START | At.VERB_DUE, INFINITIVE, At.LINKING_VERB, PREDICATE, word=When(LINKING),
         opening=AS_INFINITIVE, mode=MAIN),
    Step("later linking verb", "должен был",
         At.VERB, FINITE, At.LINKING_VERB, PREDICATE, word=When(LINKING)),
    Step("dependent linking verb", "должен быть готов",
         VERBS, INFINITIVE, At.LINKING_VERB, word=When(LINKING)),
    Step("adverb after a linking verb", "был не готов", At.LINKING_VERB, ADVERB, At.LINKING_VERB),
    Step("linked short form", "it has the subject's gender too",
         At.LINKING_VERB, SHORT_FORM, At.VERB, PREDICATE),
    Step("linked adjective", "стал первым",
         At.LINKING_VERB, ADJECTIVE, At.CLOSED, PREDICATE, cost=1.5,
         cells=NOMINATIVE_CELLS | INSTRUMENTAL_CELLS),
    Step("joined verb", "подписал договор и оплатил",
         At.JOINT | At.COMMA, FINITE, At.VERB, PREDICATE, main=When(PREDICATIVE), mode=MAIN),
    Step("joined short form", "был уволен и восстановлен",
         At.JOINT | At.COMMA, SHORT_FORM, At.VERB, PREDICATE, main=When(PREDICATIVE), mode=MAIN),
    Step("joined infinitive", "подписать и отправить",
         At.JOINT | At.COMMA, INFINITIVE, At.VERB, PREDICATE, main=When(INFINITIVAL), mode=MAIN),
    Step("adverb before a joined verb", "пришёл и не ушёл", At.JOINT, ADVERB, At.JOINT, cost=1),
    Step("dependent infinitive", "решил уйти",
         VERBS | At.JOINT | At.COMMA, INFINITIVE, At.VERB, cost=0.5, mode=DEPENDENT),
    Step("infinitive after a noun", "право выбирать, груши околачивать",
         NOUN_GROUP, INFINITIVE, At.VERB, PREDICATE, cost=1.5, word=When(lacks=CAPITALISED),
         mode=LABEL),
    Turn("object", "оплатил заказ",
         VERBS, DEPENDENT, cells=ACCUSATIVE_CELLS, last=When(TAKES_OBJECT)),
    Turn("complement", "помог другу",
         VERBS, DEPENDENT, cost=0.7, cells=GOVERNED_CELLS & ~ACCUSATIVE_CELLS),
    Turn("duration", "работал неделю", VERBS, DEPENDENT, cost=4, cells=ACCUSATIVE_CELLS),
    Turn("second object", "дал другу книгу",
         NOUN_GROUP, DEPENDENT, cost=1, cells=ACCUSATIVE_CELLS, main=When(TAKES_OBJECT)),
    Step("subject after its verb", "пришёл заказ is a sentence, which has no head",
         VERBS, NOMINAL, At.SENTENCE, cost=2.5, cells=NOMINATIVE_CELLS, last=When(PREDICATIVE)),
    Step("verb after its subject", "so is заказ пришёл",
         ENDED, FINITE, At.SENTENCE, cost=2, word=When(lacks=CAPITALISED)),
    Step("rest of a sentence", "it needs no reading", At.SENTENCE, ANYTHING, At.SENTENCE, cost=1),
]

DEPENDENTS: list[Step | Turn] = [
    Turn("genitive", "Министерство финансов",
         NOUNS, DEPENDENT, cost=0.3, cells=GENITIVE_CELLS, word=When(lacks=HUMAN_NAME),
         last=When(lacks=SELF_SUFFICIENT)),
    Turn("owner", "музей Пушкина",
         NOUNS, DEPENDENT, cost=1, cells=GENITIVE_CELLS, word=When(HUMAN_NAME),
         last=When(lacks=SELF_SUFFICIENT | PERSONAL)),
    Turn("whose relation", "друг Пушкина",
         NOUN_GROUP, DEPENDENT, cells=GENITIVE_CELLS, word=When(HUMAN_NAME), last=When(RELATION)),
    Turn("whose official", "министр Ельцина",
         NOUN_GROUP, DEPENDENT, cost=3.5, cells=GENITIVE_CELLS, word=When(HUMAN_NAME),
         last=When(PERSONAL)),
    Turn("other case", "памятник Пушкину, управление рисками",
         NOUNS, DEPENDENT, cost=3, cells=DATIVE_CELLS | INSTRUMENTAL_CELLS,
         last=When(lacks=SELF_SUFFICIENT)),
    Turn("after a name", "Россия Путина",
         NOUN_GROUP, DEPENDENT, cost=5.5, cells=GOVERNED_CELLS & ~ACCUSATIVE_CELLS,
         last=When(SELF_SUFFICIENT)),
    Turn("participle's complement", "исполняющий обязанности, заведующий кафедрой",
         At.BARE_ADJECTIVE | At.NOUN, DEPENDENT, cost=1.2, cells=GOVERNED_CELLS & ~GENITIVE_CELLS,
         last=When(PARTICIPLE)),
    Turn("day of a month", "первое сентября",
         At.BARE_ADJECTIVE, DEPENDENT, cost=-1, cells=GENITIVE_CELLS & SINGULAR_CELLS,
         word=When(MONTH), last=When(ORDINAL)),
    Turn("adjective's complement", "полный воды, верный слову",
         At.BARE_ADJECTIVE, DEPENDENT, cost=4, cells=GOVERNED_CELLS & ~ACCUSATIVE_CELLS),
    Step("preposition", "чехол для телефона",
         ENDED | LINKED | At.PREPOSITION, PREPOSITION, At.PREPOSITION, cost=0.3, mode=DEPENDENT),
    Step("leading preposition", "на фиг has nothing to decline",
         At.START, PREPOSITION, At.PREPOSITION, cost=1, mode=DEPENDENT),
    Turn("governed", "what a preposition takes", At.PREPOSITION, DEPENDENT, cells=OBLIQUE_CELLS),
    Step("number or code", "школа № 5, чехол iPhone",
         ENDED | LINKED, FOREIGN, At.CLOSED, cost=0.7, mode=DEPENDENT),
    Step("mark", "the same",
         ENDED | LINKED | At.PREPOSITION, OTHER_MARK, At.CLOSED, cost=0.7, mode=DEPENDENT),
    Step("closing quote", "«Красная площадь»", ENDED | At.ENCLOSED, CLOSE_QUOTE, At.CLOSED),
    Step("closing bracket", "договор (копия)", ENDED | At.ENCLOSED, CLOSE_BRACKET, At.CLOSED),
    Step("name in quotes", "ООО «Построй»: whatever it is, it stays",
         ENDED | LINKED | At.PREPOSITION, OPEN_QUOTE, At.ENCLOSED, mode=DEPENDENT),
    Step("aside", "Москва (Россия)", ENDED, OPEN_BRACKET, At.ENCLOSED, cost=3, mode=DEPENDENT),
    Step("relative clause", "закон, который принят",
         At.COMMA | At.PREPOSITION, ADJECTIVE, At.ENCLOSED, word=When(RELATIVE), mode=DEPENDENT),
    Step("subordinate clause", "решение, что делать",
         ENDED | At.COMMA, CONJUNCTION, At.ENCLOSED, cost=3, mode=DEPENDENT),
    Step("enclosed word", "it needs no reading", At.ENCLOSED, ANYTHING, At.ENCLOSED, cost=1),
    Step("adverb after a group", "работа удалённо",
         ENDED | At.COMMA, ADVERB, At.CLOSED, cost=2, mode=DEPENDENT),
    Step("unread word", "anything else stays as written",
         ENDED | LINKED | At.PREPOSITION, ANYTHING, At.CLOSED, cost=7,
         word=When(lacks=NEEDS_A_ROLE), mode=DEPENDENT),
]

SECOND_HEADS: list[Step | Turn] = [
    Step("joint", "и, или", ENDED, JOINT, At.JOINT),
    Step("comma", "it may join as well", ENDED, COMMA, At.COMMA, cost=0.5),
    Step("dash", "or put a second name beside the first", ENDED, DASH, At.DASH, cost=0.5),
    Step("bracket", "and so may a bracket", NOUN_GROUP, OPEN_BRACKET, At.BRACKET),
    Turn("joined group", "права и свободы; министерство образования и науки",
         At.JOINT | At.COMMA | At.DASH, SAME_MODE, LAST_CASE),
    Turn("synonym in brackets", "договору (соглашению)",
         At.BRACKET, SAME_MODE, LAST_CASE, word=When(lacks=CAPITALISED)),
    Turn("name in brackets", "директору (Иванову)",
         At.BRACKET, SAME_MODE, LAST_CASE, word=When(HUMAN_NAME), last=When(PERSONAL | HUMAN_NAME)),
    Turn("second head", "заместитель директора — главный инженер",
         At.JOINT | At.COMMA | At.DASH, MAIN, MAIN_NUMBER, 1.5),
    Turn("second head in another number", "права человека и свобода",
         At.JOINT | At.COMMA | At.DASH, MAIN, MAIN_CASE, 3),
    Turn("settlement's name", "в городе Москве",
         At.NOUN, APPOSED, MAIN_CASE, cells=MASCULINE_CELLS | FEMININE_CELLS,
         word=When(CAPITALISED, HUMAN_NAME), main=When(SETTLEMENT), last=When(SETTLEMENT)),
    Turn("label", "на озере Байкал, в компании Яндекс",
         NOUNS, LABEL, cost=1.5, cells=NOMINATIVE_CELLS, word=When(CAPITALISED, HUMAN_NAME),
         last=When(lacks=PERSONAL | SELF_SUFFICIENT)),
    Turn("rest of a name", "Манчестер Юнайтед, Марий Эл",
         At.NOUN, LABEL, cost=3, cells=NOMINATIVE_CELLS, word=When(CAPITALISED, HUMAN_NAME),
         last=When(SELF_SUFFICIENT)),
    Turn("person as a label", "в компании Форд",
         NOUNS, LABEL, cost=4, cells=NOMINATIVE_CELLS, word=When(HUMAN_NAME),
         last=When(lacks=PERSONAL | SELF_SUFFICIENT)),
    Turn("declined label", "на озере Байкале",
         At.NOUN, APPOSED, MAIN_CASE, 2.5, word=When(CAPITALISED, HUMAN_NAME),
         last=When(lacks=PERSONAL | SELF_SUFFICIENT)),
    Turn("kind", "сорт антоновка",
         At.NOUN | At.CLOSED, LABEL, cost=5.5, cells=NOMINATIVE_CELLS, last=When(lacks=HUMAN_NAME)),
    Turn("two words for a person", "врач терапевт",
         At.NOUN, SAME_MODE, LAST_CASE, 2.5, word=When(PERSONAL), last=When(PERSONAL)),
]
# fmt: on

CONSTRUCTIONS: list[Step | Turn] = [
    *NOUN_PHRASES,
    *PEOPLE,
    *NUMBERS,
    *PREDICATES,
    *DEPENDENTS,
    *SECOND_HEADS,
]
