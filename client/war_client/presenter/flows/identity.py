"""Becoming a player on a trusted server: by a new name, or as a known player who shows that it is them."""

from collections.abc import Callable

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.sign_in_pages import FacesPage, PicturesPage, WaitingMenu, face_items, someone_else_item
from war_client.presenter.view import Item
from war_client.session.membership import Membership, Request
from war_protocol import club
from war_protocol import messages as m
from war_protocol.names import alike, clean_name
from war_protocol.pictures import Pictures, emoji_of
from war_protocol.text import MAX_NAME, clean, fold
from war_shell import Failure
from war_words import tr, trn

Reply = club.You | club.Taken | m.Error
DOOR_IS_SHUT = ("locked", "not_on_the_list")
"""The reasons for a refusal that the host can overrule for one person."""


def ask_name(context: Context, title: str, *text: str, default: str = "", closable: bool = True) -> Flow[str]:
    """Ask for a name until one will do. Return "" if the person goes back. Only a script's name is cut to length."""
    while True:
        menu = ask(title, *text, default=default)
        menu.closable = closable
        typed: str | None = yield menu
        if typed is None and closable:
            return ""
        name = clean_name(typed or "")
        if context.settings.scripted:
            return name or default
        if not name:
            context.notice = tr("Type your name first.")
        elif len(clean(typed or "")) > MAX_NAME:
            context.notice = trn(
                "That name is too long. It can have {count} letter.",
                "That name is too long. It can have {count} letters.",
                MAX_NAME,
            )
        else:
            return name


def await_reply(membership: Membership) -> Flow[Reply]:
    """Wait for the answer to the membership's latest request."""
    yield Until(lambda: membership.reply)
    assert membership.reply
    return membership.reply


def ask_for_a_free_name(context: Context, taken: club.Taken) -> Flow[str]:
    """Return the name to try in place of one that is taken, or "" if the person gives up."""
    if context.settings.scripted:
        return taken.free
    return (
        yield from ask_name(
            context,
            tr("That name is taken"),
            tr("Someone here is already called {name}.", name=taken.name),
            tr("Will you be {name}, or type another name?", name=taken.free),
            default=taken.free,
        )
    )


class SigningIn:
    """Signs one person in. Its flows return True once the server knows who they are, and False if they give up.

    The server decides what a known player has to show. We ask with nothing, and its refusal says what is needed.
    """

    def __init__(
        self, context: Context, membership: Membership, secret_for: Callable[[str], bytes], beside: str | None = None
    ) -> None:
        """Set up for a device's player or, with `beside`, for a second player next to the one who has that id.

        `secret_for("")` is the device's secret. Given a folded name, it is the secret that stands for a second player
        where the server does not know devices.
        """
        self.context = context
        self.membership = membership
        self.secret_for = secret_for
        self.beside = beside
        self.insists = True  # whether to offer another try at a locked server

    # Ways to begin

    def greet(self) -> Flow[None]:
        """Find out whom this device could be. A script does not, so that it is asked nothing it cannot foresee."""
        if not self.context.settings.scripted:
            self.membership.name_device(self.secret_for(""))
            yield Until(lambda: self.membership.faces)

    def as_profile(self, name: str) -> Flow[bool]:
        """Sign in as a terminal's own player, who needs nothing."""
        for face in self._faces.played_here:  # the profile may have played under a numbered name first
            if face.open and face.id != self._faces.own and alike(face.name, name):
                return (yield from self.as_known(face))
        if self._faces.closed and not self._faces.own and self.insists:
            listed = next((face for face in self._faces.class_list if alike(face.name, name)), None)
            return (listed is not None and (yield from self.as_known(listed))) or (yield from self.ask_who())
        return (yield from self.by_name(name, own=True))

    def as_usual(self, name: str) -> Flow[bool]:
        """Sign in as the only player that this device has had, or else ask. `name` is the one last used here."""
        known = self._known()
        if len(known) == 1 and not self._faces.class_list:
            signed_in = yield from self.as_known(known[0])
        else:
            signed_in = not known and not self._faces.closed and (yield from self.by_name(name))
        return signed_in or (yield from self.ask_who())

    def again(self, player: str) -> Flow[bool]:
        """Sign in as a player who is only coming back, or whom the host has let in. It asks nothing."""
        if not self.membership.knows_devices:
            return False
        return isinstance((yield from self._request(club.SignIn(player, again=True))), club.You)

    def as_someone_else(self, last: club.You) -> Flow[bool]:
        """Ask who is playing now. Where a device can have only one player, say so, and sign the last one in again."""
        if self.membership.knows_devices or not last.name:
            return (yield from self.ask_who(last.id))
        self.context.notice = tr("Here, each device or profile can have only one player.")
        return (yield from self.by_name(last.name, own=True))

    def ask_who(self, last: str = "") -> Flow[bool]:
        """Ask who is playing. If nobody but the `last` player could be picked, ask for a name first."""
        can_give_up = self.beside is not None or self.context.settings.can_quit
        wants_name = all(face.id == last for face in self._known()) and not self._faces.closed
        while True:
            if wants_name or not self._known():
                name = yield from self._ask_name(closable=can_give_up or bool(self._known()))
                if name and (yield from self.by_name(name)):
                    return True
                if not (name or self._known()):
                    return False
                wants_name = False
                continue
            page = FacesPage(self._title(), self._advice, self._items, closable=can_give_up)
            picked = yield page
            if picked is None and can_give_up:
                return False
            wants_name = picked == someone_else_item().id
            for face in self._known():
                if face.id == picked and (yield from self.as_known(face)):
                    return True

    # Who is playing?

    @property
    def _faces(self) -> club.Faces:
        return self.membership.faces or club.Faces()

    def _known(self) -> list[club.Face]:
        faces = self._faces
        offered = faces.class_list if faces.closed else [*faces.played_here, *faces.class_list]
        return list({face.id: face for face in offered if face.id != self.beside}.values())

    def _title(self) -> str:
        return tr("Who is playing?") if self.beside is None else tr("Who is the second player?")

    def _advice(self) -> list[str]:
        return [tr("If your name is not here, ask the host.")] if self._faces.closed else []

    def _items(self) -> list[Item]:
        other = someone_else_item()
        if self._faces.closed:
            other = Item(other.id, tr("My name is not here"), icon="🤷")
        return [*face_items(self._known()), other]

    def _ask_name(self, closable: bool) -> Flow[str]:
        if self.beside is None:
            return ask_name(self.context, tr("Welcome to War"), tr("What is your name?"), closable=closable)
        question = tr("What is the second player's name?")
        return ask_name(self.context, tr("Two players here"), question, default=tr("Player 2"))

    # By a name

    def by_name(self, name: str, own: bool = False) -> Flow[bool]:
        """Become a new player or, if the name is known, that player. `own` tries the device's own first."""
        while name:
            reply = yield from self._request(self._claim(name, own))
            if isinstance(reply, club.You):
                if not reply.name:
                    self.context.notice = tr("The server has no room for a new player, so you play as a guest.")
                return True
            if isinstance(reply, m.Error) and self._can_ask_to_come_in(reply):
                heard = yield from self._ask_to_come_in(name, own)
                if isinstance(heard, m.Error):
                    name = yield from self._after_refusal(name, heard)
                elif heard and not (own and heard.face.id == self._faces.own):  # that one needs only another try
                    return (yield from self.as_known(heard.face))
                elif not heard and self._door_is_shut:
                    return False
            elif isinstance(reply, m.Error):
                name = yield from self._after_refusal(name, reply)
            elif not (reply.owner and self.membership.knows_devices) or reply.owner.id == self.beside:
                name = yield from ask_for_a_free_name(self.context, reply)
            else:
                new_here = Item("no", tr("No, I am new here"), tr("call me {name}", name=reply.free), picture="👋")
                answer = yield from ask_is_this_you(self.membership, reply.owner, new_here)
                if answer is None:
                    return False
                if answer == "no":
                    name = reply.free
                elif (yield from self.as_known(reply.owner)):
                    return True
        return False

    def _claim(self, name: str, own: bool) -> Request:
        if self.membership.knows_devices and not own:
            return club.NewPlayer(name)
        return club.Identify(self.secret_for("" if self.beside is None else fold(name)), name)

    def _after_refusal(self, name: str, refusal: m.Error) -> Flow[str]:
        """Return the name to try next, or "" to give up."""
        if refusal.code == "locked" and not self.insists:
            return ""
        if self.context.settings.scripted:
            raise Failure(refusal.text)
        if refusal.code == "name_refused":
            return (yield from ask_name(self.context, tr("Not that name"), refusal.text))
        title = tr("The door is locked") if refusal.code == "locked" else tr("That did not work")
        return name if (yield pick(title, [Item("again", tr("Try again"), icon="🔁")], refusal.text)) else ""

    # At a shut door

    @property
    def _door_is_shut(self) -> bool:
        return self._faces.locked or self._faces.closed

    def _can_ask_to_come_in(self, refusal: m.Error) -> bool:
        is_a_person = self.insists and not self.context.settings.scripted
        return is_a_person and refusal.reason in DOOR_IS_SHUT and self._door_is_shut

    def _ask_to_come_in(self, name: str, own: bool) -> Flow[club.LetIn | m.Error | None]:
        """Ask the host, and return the answer. There is none if the person gives up, or the door is opened to all."""
        membership = self.membership
        if own and self._faces.own:
            membership.ask_host(self._faces.own)
        else:
            membership.ask_host(name=name)
        text = [
            tr("The door is shut, so we have asked the host to let you in as {name}.", name=name),
            tr("Stay on this screen. You come in as soon as the host says yes."),
        ]
        yield WaitingMenu(
            tr("Waiting for the host"),
            lambda: text,
            lambda: [Item("back", tr("Never mind"), icon="↩️")],
            picture="🚪",
            is_over=lambda: membership.host_answer or not self._door_is_shut,
        )
        answer = membership.host_answer
        membership.stop_asking_host()
        return answer

    # As a known player

    def as_known(self, face: club.Face) -> Flow[bool]:
        reply = yield from self._sign_in_as(face)
        while isinstance(reply, m.Error):
            if reply.reason == "host_needed" or self._can_ask_to_come_in(reply):
                return (yield from self._ask_host(face))
            if reply.reason != "pictures_needed":
                self.context.notice = reply.text
            if reply.reason not in ("pictures_needed", "wrong_pictures", "too_many_guesses"):
                return False
            forgot = Item("forgot", tr("I forgot: ask the host"), icon="🙋")
            page = PicturesPage(face.name, tr("What are your 3 secret pictures?"), [forgot], emoji_of(face.animal))
            page.live_title = lambda: self.membership.latest(face).name
            pictures = yield page
            if pictures is None:
                return False
            if pictures == forgot.id:
                return (yield from self._ask_host(face))
            reply = yield from self._sign_in_as(face, pictures)
        return True

    def _sign_in_as(self, face: club.Face, pictures: Pictures = ()) -> Flow[Reply]:
        return self._request(club.SignIn(face.id, pictures, old_secret=self.secret_for(fold(face.name))))

    def _ask_host(self, face: club.Face) -> Flow[bool]:
        """Wait for the host's answer, or play under a numbered name until it comes."""
        membership = self.membership
        membership.ask_host(face.id)

        def text() -> list[str]:
            name = membership.latest(face).name
            return [
                tr("Tell the host: I am {name}. The host can let you in with one tap.", name=name),
                tr("The host is whoever started the game. Their computer shows your request, and how to say yes."),
            ]

        items = [Item("back", tr("Never mind"), icon="↩️")]
        if not self._door_is_shut:
            # Its icon is not ▶️, which a child who cannot read would tap, and so become someone else.
            items.insert(0, Item("meanwhile", tr("Play while I wait"), tr("with a number after your name"), icon="🎭"))
        picked = yield WaitingMenu(
            tr("Waiting for the host"),
            text,
            lambda: items,
            picture=emoji_of(face.animal),
            is_over=lambda: membership.host_answer,
        )
        if picked == "meanwhile" and (yield from self._as_numbered(membership.latest(face).name)):
            return True
        answer = membership.host_answer
        membership.stop_asking_host()
        if isinstance(answer, m.Error):
            self.context.notice = answer.text
        return isinstance(answer, club.LetIn) and (yield from self.as_known(answer.face))

    def _as_numbered(self, name: str) -> Flow[bool]:
        reply = yield from self._request(club.NewPlayer(name))
        while isinstance(reply, club.Taken):
            reply = yield from self._request(club.NewPlayer(reply.free))
        if isinstance(reply, m.Error):
            self.context.notice = reply.text
        return isinstance(reply, club.You)

    def _request(self, request: Request) -> Flow[Reply]:
        self.membership.request(request)
        return await_reply(self.membership)


def ask_is_this_you(membership: Membership, owner: club.Face, no: Item) -> Flow[str | None]:
    """Ask whether someone is the player whose name they typed. Return "yes", `no`'s id, or None if they go back."""
    membership.ask_about(owner.id)
    answer: str | None = yield Menu(
        tr("Is this you?"),
        lambda: [tr("There is already a player called {name}.", name=membership.latest(owner).name)],
        lambda: [Item("yes", tr("Yes, I am {name}", name=membership.latest(owner).name), picture="👍"), no],
        picture=emoji_of(owner.animal),
    )
    return answer
