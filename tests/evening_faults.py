"""What goes wrong in an evening. A fault is a function that is given the evening and one person who is here."""


def sleep(evening, person):
    person.sleep(evening.random.choice([1, 4, 15, 85]))


def reload(evening, person):
    person.reload()


def close_the_page(evening, person):
    person.go_away(evening.random.choice([1, 5, 30, 200]))


def wipe_the_browser(evening, person):
    person.go_away(evening.random.choice([1, 10]))
    person.device.wipe()


def get_a_new_address(evening, person):
    person.note("gets a new address")
    evening.interrupt(person)  # as any reload does
    person.device.change_address()


def swap_devices(evening, person):
    """Two people change devices. Half the time they leave the pages open."""
    other = evening.random.choice([each for each in evening.people if each is not person])
    if evening.random.random() < 0.5:
        person.go_away(1)
        other.go_away(1)
    device = person.device
    person.take(other.device)
    other.take(device)


def lose_the_wifi(evening, person):
    seconds = evening.random.choice([10, 85])
    for each in evening.people:
        if each.is_here:
            each.sleep(seconds)


def crash_the_server(evening, person):
    evening.crash_server(evening.random.choice([0.2, 3, 20]))


def crash_the_gateway(evening, person):
    evening.crash_gateway(evening.random.choice([0.2, 3, 20]))


def crash_both(evening, person):
    crash_the_server(evening, person)
    crash_the_gateway(evening, person)


def fill_the_servers_disk(evening, person):
    evening.world.break_disk()
    evening.mend_after(evening.random.choice([1, 5, 20]), lambda: evening.world.break_disk(False))


def fill_the_gateways_disk(evening, person):
    evening.gateway.break_disk()
    evening.mend_after(evening.random.choice([1, 5, 20]), lambda: evening.gateway.break_disk(False))


def come_back_another_day(evening, person):
    evening.end_the_day()
    for each in evening.people:
        each.go_away(evening.random.uniform(0, 20))


FAULTS = {
    sleep: 8,
    reload: 5,
    close_the_page: 5,
    wipe_the_browser: 2,
    get_a_new_address: 2,
    swap_devices: 3,
    lose_the_wifi: 1,
    crash_the_server: 3,
    crash_the_gateway: 3,
    crash_both: 2,
    fill_the_servers_disk: 1,
    fill_the_gateways_disk: 1,
    come_back_another_day: 1,
}
"""How often each one strikes, compared with the others."""
