"""A phone or a tablet, with one browser and at most one open page."""


class Phone:
    def __init__(self, gateway, addresses):
        self.gateway = gateway
        self.addresses = addresses  # yields those that nobody has had yet
        self.address = next(addresses)
        self.tab = None
        self.on_view = lambda view: None
        self.wipe()

    def __str__(self):
        refusal = f", refused with '{self.tab.refusal}'" if self.tab and self.tab.refusal else ""
        return f"a phone at {self.address}{refusal}"

    @property
    def is_open(self):
        return self.tab is not None

    @property
    def is_asleep(self):
        return not self.tab.is_awake

    @property
    def view(self):
        """What can be tapped on. There is nothing while the page is cut off."""
        return self.tab.view if self.tab and self.tab.is_live else None

    @property
    def is_refused(self):
        return bool(self.tab and self.tab.refusal)

    @property
    def sessions(self):
        """For the checks: the gateway's sessions behind the open page, the first player's first."""
        visitors = self.gateway.visitors if self.gateway.process and self.tab else []
        visitor = next((each for each in visitors if self.tab._tab in each.tabs), None)
        return [each.session for each in visitor.services.sessions._sessions] if visitor else []

    def send(self, intent):
        self.tab.send(intent)

    def open(self):
        self.tab = self.gateway.open(self.cookie, self.address)
        self.tab.on_view = lambda view: self.on_view(view)

    def close(self):
        if self.tab:
            self.tab.close()
            self.tab = None

    def reload(self):
        self.tab.reload()

    def sleep(self):
        self.tab.sleep()

    def wake(self):
        self.tab.wake()

    def change_address(self):
        self.address = self.tab.address = next(self.addresses)
        self.reload()

    def wipe(self):
        self.close()
        self.cookie = self.gateway.world.random.randbytes(8).hex()
