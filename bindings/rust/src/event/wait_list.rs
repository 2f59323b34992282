//! The wait list in a command's options.

use super::Event;
use crate::abi::{clf_id, clf_span};
use crate::glue::{span_of, Few, Handle};
use std::sync::Arc;

/// The ids of some events, which it keeps open: options have no lifetime, so they can outlive the
/// events that they were given.
#[derive(Default)]
pub(crate) struct WaitList(Option<Events>);

struct Events {
    ids: Few<clf_id>,
    _owners: Few<Option<Arc<Handle>>>,
}

impl WaitList {
    #[inline]
    pub(crate) fn of(events: &[impl AsRef<Event>]) -> Self {
        let owners = Few::map(events, |event| Some(event.as_ref().share()));
        let ids = Few::map(&owners, |owner| owner.as_deref().map_or(0, Handle::id));
        Self(Some(Events { ids, _owners: owners }))
    }

    #[inline]
    pub(crate) fn span(&self) -> clf_span {
        span_of(self.0.as_ref().map_or(&[], |events| &events.ids))
    }
}
