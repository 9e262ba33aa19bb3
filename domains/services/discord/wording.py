"""What only the bot says. Its other sentences are those of the pages."""

WHICH_CAMPAIGN = "Which campaign?"
WHICH_DOMAIN = "Which domain?"
INVITED = "An invitation waits for you. Type /join to answer it."
LOOK_AGAIN = "First run the command again, to see how things stand."
TOO_LARGE = "The file is larger than Discord takes here. The campaign's pages have it."
CUT_SHORT = "The rest is too long for Discord. The campaign's pages have all of it."
UNSHOWN = "Discord would not show the answer. What you asked for may be done, so look before you repeat it."
PLAYED_ELSEWHERE = "It is played on the campaign’s pages."
NONE_LISTED = "There are none."
TO_WRITE_A_LETTER = "Write one with /letter."
TO_WRITE_A_PETITION = "Write one with /petition."
TO_PROPOSE_A_TREATY = "Propose one with /treaty."
TO_ORDER_A_MARCH = "Order one with /march."
TO_NAME_A_TARGET = "If yours is not listed, name it in target."


def month_of_an_answer(open_month: int) -> str:
    return f"Blank for now. The open month is {open_month}."
