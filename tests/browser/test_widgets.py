"""The view in a real browser. What presenters decide is tested without one."""

from playwright.sync_api import expect


def test_a_hand_is_built_grouped_by_keyboard_and_reopened_from_its_link(visit):
    page = visit("score-my-hand.html")
    builder = page.locator("[data-ginlib=hand-builder]").first
    status, hand = builder.get_by_role("status"), builder.get_by_role("toolbar", name="Your hand")
    builder.locator("details").evaluate("drawer => { drawer.open = true }")
    builder.get_by_role("button", name="Clear").click()

    field = builder.get_by_label("Or type them")
    field.fill("<b>7")
    field.press("Enter")
    expect(status).to_contain_text('Cannot read "<b>7"')
    expect(field).to_have_value("<b>7")
    field.fill("7♣ 8c 9 of clubs, dama herc, 2s, 4d")
    field.press("Enter")
    expect(field).to_have_value("7C 8C 9C QH 2S 4D")

    # The hand above grows by a row, and the deck stays under the thumb.
    ace = builder.get_by_role("toolbar", name="The deck").locator("[data-card=AS]")
    ace.evaluate("card => card.scrollIntoView({block: 'center', behavior: 'instant'})")
    before = ace.bounding_box()
    ace.click()
    expect(hand.locator("button")).to_have_count(7)
    assert abs(ace.bounding_box()["y"] - before["y"]) < 2
    assert min(before["width"], before["height"]) >= 44

    hand.locator("[data-card='7C']").focus()
    for key in ["Space", "ArrowRight", "Space", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(status).to_contain_text("is a run")
    expect(hand.locator("[data-card='9C']")).to_be_focused()
    page.keyboard.press("Tab")  # the whole hand is one stop
    page.keyboard.press("Enter")
    expect(hand).to_contain_text("10 + 2 + 4 + 1 = 17")
    expect(builder.get_by_role("button", name="Make a meld")).to_be_focused()

    builder.get_by_role("button", name="Copy link").click()
    again = visit(builder.get_by_label("Link", exact=True).input_value())
    expect(again.get_by_role("toolbar", name="Your hand").first).to_contain_text("= 17")


def test_on_a_phone_a_refusal_is_in_view_and_a_reload_keeps_the_later_hand(visit):
    page = visit("score-my-hand.html#v=1&hand=7C8C9C")
    builder = page.locator("[data-ginlib=hand-builder]").first
    status, field = builder.get_by_role("status"), builder.get_by_label("Or type them")
    builder.locator("details").evaluate("drawer => { drawer.open = true }")
    field.fill("Qh-Ah")
    builder.get_by_role("button", name="Use these").click()
    expect(status).to_contain_text("the ace is low")
    expect(status).to_be_in_viewport(ratio=0.95)
    field.fill("4h-7h 9s-Js KC KD KH 2C")
    field.press("Enter")
    expect(status).to_contain_text("Read as")
    for code, where in [("AS", "end"), ("QD", "start")]:
        card = builder.get_by_role("toolbar", name="The deck").locator(f"[data-card={code}]")
        card.evaluate("(card, block) => card.scrollIntoView({block, behavior: 'instant'})", where)
        card.click()
        expect(status).to_contain_text("11 cards at most")
        expect(status).to_be_in_viewport(ratio=0.95)

    page.reload()
    visit.wait(page)
    expect(field).to_have_value("4H 5H 6H 7H 9S TS JS KC KD KH 2C")


def test_cards_are_dragged_into_a_meld_and_out_by_mouse_and_by_finger(visit):
    page = visit("score-my-hand.html#v=1&hand=JCKSQC2DKC", has_touch=True, reduced_motion="reduce")
    builder = page.locator("[data-ginlib=hand-builder]").first
    status, hand = builder.get_by_role("status"), builder.get_by_role("toolbar", name="Your hand")
    screen = page.context.new_cdp_session(page)

    def card(code):
        return hand.locator(f"[data-card='{code}']")

    def by_finger(*codes):
        card(codes[0]).hover()  # waits until nothing covers it
        for kind, code in zip(("touchStart", "touchMove"), codes, strict=True):
            box = card(code).bounding_box()
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    card("QC").drag_to(card("JC"))
    expect(hand.locator("[aria-pressed=true]")).to_have_count(2)
    by_finger("KC", "QC")
    expect(status).to_contain_text("is a run")
    faces = hand.locator("[data-key=meld-JC] .gin-court").evaluate_all(
        "faces => faces.map(face => getComputedStyle(face).backgroundImage)"
    )
    assert len({face for face in faces if "svg" in face}) == 3
    by_finger("2D", "QC")
    expect(status).to_contain_text("neither a rank nor a suit")
    card("JC").drag_to(card("2D"))
    expect(status).to_contain_text("no longer one meld")


def test_a_showdown_is_scored_under_the_rule_set_chosen(visit):
    table = visit("score-my-hand.html").locator("[data-ginlib=showdown]").first
    table.get_by_label("Knocker, after the discard").fill("4H 5H 6H 9S 9C 9D KS KC KD 5C")
    table.get_by_label("Defender", exact=True).fill("7H 7S 7C 7D 8H QS QC QD AS 2C")
    table.get_by_label("Knocker's melds").fill("")
    table.get_by_role("button", name="Score these hands").click()
    expect(table.get_by_role("status")).to_contain_text("Undercut: 12 points")
    table.get_by_role("button", name="Modern").click()
    expect(table.get_by_role("status")).to_contain_text("Undercut: 27 points")
    expect(table.locator("select").first.locator("option:checked")).to_have_text("Modern")
