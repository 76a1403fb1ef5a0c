"""Figures from inline XBRL, in the US, IFRS and UK taxonomies."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from fnsum.dates import parse_date
from fnsum.document import Document
from fnsum.facts.figures.found import Found, rounded
from fnsum.layout.slots import counted_slots
from fnsum.reading import TaggedNumber
from fnsum.record import PER_SHARE, Figure

_BEFORE_TAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
# For each figure, the concept that is wanted most comes first.
_CONCEPTS = {
    "revenue": """Revenues Revenue TurnoverRevenue RegulatedAndUnregulatedOperatingRevenue
        RevenueFromContractWithCustomerExcludingAssessedTax
        RevenueFromContractWithCustomerIncludingAssessedTax RevenueFromContractsWithCustomers
        SalesRevenueNet TurnoverGrossOperatingRevenue""",
    "operating_profit": "OperatingIncomeLoss ProfitLossFromOperatingActivities OperatingProfitLoss",
    "profit_before_tax": f"""{_BEFORE_TAX}ExtraordinaryItemsNoncontrollingInterest
        {_BEFORE_TAX}MinorityInterestAndIncomeLossFromEquityMethodInvestments
        ProfitLossBeforeTax ProfitLossOnOrdinaryActivitiesBeforeTax""",
    "net_profit": """ProfitLoss NetIncomeLoss ProfitLossForPeriod
        ProfitLossAttributableToOwnersOfParent""",
    "eps": """EarningsPerShareBasic EarningsPerShareBasicAndDiluted BasicEarningsLossPerShare
        BasicAndDilutedEarningsLossPerShare""",
    "dividend_per_share": "CommonStockDividendsPerShareDeclared",
    "cash": """CashAndCashEquivalentsAtCarryingValue CashAndCashEquivalents CashBankOnHand
        CashBankInHand CashCashEquivalents Cash""",
    "net_assets": """StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest
        StockholdersEquity Equity NetAssetsLiabilities ShareholderFunds
        PartnersCapitalIncludingPortionAttributableToNoncontrollingInterest PartnersCapital""",
}
_AT_A_DATE = ("cash", "net_assets")
_OF_A_BANK_OR_FUND = (
    {"InterestIncomeExpenseNet", "Deposits"},
    {"InterestIncomeExpenseNet", "NoninterestExpense"},
    {"DepositsFromCustomers", "InterestExpense"},
    {"GrossInvestmentIncomeOperating", "NetAssetValuePerShare"},
)
_DAYS_ADRIFT = 7  # a year of whole weeks ends near the day that the cover gives
_DAYS_IN_A_YEAR = range(350, 380)
_DAYS_IN_A_PERIOD = range(100, 560)  # which is longer or shorter if the year end has moved


def tagged_figures(document: Document, period_end: str) -> list[Found]:
    by_concept: dict[str, list[TaggedNumber]] = defaultdict(list)
    for number in document.tags.numbers:
        by_concept[number.concept.rpartition(":")[2]].append(number)
    is_financial = any(signs <= by_concept.keys() for signs in _OF_A_BANK_OR_FUND)
    tagged = {
        name: [number for concept in concepts.split() for number in by_concept[concept]]
        for name, concepts in _CONCEPTS.items()
        if not (name == "revenue" and is_financial)
    }
    current = {name: list(_ending(own, name, period_end)) for name, own in tagged.items()}
    currencies = Counter(_currency(n) for own in tagged.values() for n in own)
    found = []
    for name, own in current.items():
        own = [number for number in own if _currency(number) == currencies.most_common(1)[0][0]]
        if shown := _on_the_statement(own, name, current):
            found.append(_found(document, name, shown, tagged[name]))
    return [each for each in found if each.figure.value or each.figure.name != "revenue"]


def _currency(number: TaggedNumber) -> str:
    return number.unit.partition("/")[0].upper()


def _days(start: str | None, end: str) -> int:
    """Below zero if either is no date."""
    first, last = parse_date(start or ""), parse_date(end)
    return (date.fromisoformat(last) - date.fromisoformat(first)).days if first and last else -999


def _ending(numbers: list[TaggedNumber], name: str, end: str) -> Iterator[TaggedNumber]:
    """Not those of the last quarter, or since inception, which end on the same day."""
    for number in numbers:
        is_money = len(_currency(number)) == 3 and (name in PER_SHARE or "/" not in number.unit)
        is_whole = name in _AT_A_DATE or _days(number.start, number.end) in _DAYS_IN_A_PERIOD
        if is_money and is_whole and abs(_days(number.end, end)) <= _DAYS_ADRIFT:
            yield number


def _on_the_statement(
    numbers: list[TaggedNumber], name: str, current: dict[str, list[TaggedNumber]]
) -> TaggedNumber | None:
    """A note may tag a part, or a rounded amount, with the same concept."""
    fellows = [
        {number.part for number in own}
        for other, own in current.items()
        if (other in _AT_A_DATE) == (name in _AT_A_DATE)
    ]
    return max(
        numbers,
        key=lambda n: (_days(n.start, n.end), sum(n.part in parts for parts in fellows)),
        default=None,
    )


def _found(
    document: Document, name: str, number: TaggedNumber, all_years: list[TaggedNumber]
) -> Found:
    earlier = [
        each
        for each in all_years
        if (each.concept, each.unit) == (number.concept, number.unit) and _precedes(each, number)
    ]
    prior = max(earlier, key=lambda each: each.row == number.row, default=None)
    row = number.row or ""
    slots = counted_slots(row)
    figure = Figure(
        name,
        rounded(number.value),
        rounded(prior.value) if prior else None,
        _currency(number),
        number.part + 1 if document.has_page_numbers and number.part is not None else None,
        "xbrl",
        slots[0].text
        if len(slots) > 1 and slots[0].text[0].isalpha()
        else _spelled(number.concept),
        row,
    )
    return Found(figure, False)


def _precedes(earlier: TaggedNumber, number: TaggedNumber) -> bool:
    if number.start is None:
        return _days(earlier.end, number.end) in _DAYS_IN_A_YEAR
    return (
        _days(earlier.end, number.start) in (0, 1)
        and _days(earlier.start, earlier.end) in _DAYS_IN_A_PERIOD
    )


def _spelled(concept: str) -> str:
    """For a number in a sentence, or in a row with no label."""
    name = concept.rpartition(":")[2]
    return "".join(f" {each}" if each.isupper() else each for each in name).strip().capitalize()
