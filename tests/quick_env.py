"""simcord's environment, with a cheaper way to wait for the bot to answer an interaction.

simcord learns that the bot has finished by wrapping every callback on the event loop, which costs as much as
the bot's own work. Tenfoot answers in tasks that all end, so it is enough to wait for those.

This overrides methods that are not public. If a new simcord breaks it, `simcord.Env` can take its place.
"""

import asyncio

import simcord

_HOOKS = ("create_task", "call_soon", "call_later", "call_at", "call_soon_threadsafe", "run_in_executor")


class QuickEnv(simcord.Env):
    _resting_tasks = frozenset()  # those that were left when the bot last settled, such as housekeeping's
    _lifted_hooks = None

    def _notify_dispatch_observers(self, interaction):
        """Take simcord's hooks off the loop for this interaction, unless the bot has other work in hand."""
        super()._notify_dispatch_observers(interaction)
        if not self._new_tasks():
            self._lifted_hooks = {name: vars(self._loop).pop(name) for name in _HOOKS}
            self._loop.run_in_executor = self._run_without_a_thread

    def _bot_scope(self):
        return self.time_context() if self._lifted_hooks else super()._bot_scope()

    async def _settle_internal(self, **options):
        if not self._lifted_hooks:
            await super()._settle_internal(**options | {"idle": 0.002})
            self._resting_tasks = asyncio.all_tasks()
            return
        try:
            async with asyncio.timeout(self.settle_timeout):
                while (tasks := self._new_tasks()) or self._loop._ready:
                    await (asyncio.wait(tasks) if tasks else asyncio.sleep(0))
        finally:
            vars(self._loop).update(self._lifted_hooks)
            self._lifted_hooks = None

    def _new_tasks(self):
        return asyncio.all_tasks() - self._resting_tasks - {asyncio.current_task()}

    def _run_without_a_thread(self, executor, job, *args):
        """Run the job at once. Only one interaction is ever in hand, so no other could use the wait."""
        done = self._loop.create_future()
        try:
            done.set_result(job(*args))
        except Exception as error:
            done.set_exception(error)
        return done
