//! The frame graph: jobs, ordered by what they borrow.
//!
//! Two jobs conflict when one writes a resource that the other names. Conflicting jobs run in
//! the order in which they were added, so a run gives the result of running all jobs in that order.

mod params;
mod stretch;
#[cfg(test)]
mod tests;

pub use params::JobFn;

use crate::Resources;
use crate::spans::{self, Site};
use params::Access;
use stretch::{SharedBody, Stretch};

/// A job's function, given the resources and the slot of each parameter.
///
/// Calling one is sound only while nothing else holds a borrow that conflicts with its
/// parameters; [`Graph::run`] and [`Stretch`] are the only callers.
type LocalBody = Box<dyn FnMut(&Resources, &[usize])>;

enum Body {
    Shared(SharedBody),
    Exclusive(LocalBody),
}

struct Declared {
    name: &'static str,
    accesses: Vec<Access>,
    body: Body,
}

/// Why [`GraphBuilder::compile`] refused a job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    /// A parameter's type is not among the resources.
    #[error("job `{job}` takes `{resource}`, which is not among the resources")]
    Missing {
        /// The job's name.
        job: &'static str,
        /// The parameter's type.
        resource: &'static str,
    },
    /// Two parameters of one job have the same type.
    #[error("job `{job}` takes `{resource}` twice")]
    Twice {
        /// The job's name.
        job: &'static str,
        /// The parameters' type.
        resource: &'static str,
    },
}

/// Collects jobs, in the order that their effects should have.
#[derive(Default)]
pub struct GraphBuilder {
    jobs: Vec<Declared>,
}

impl GraphBuilder {
    /// A builder with no jobs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a job that may run on any thread, beside jobs that it does not conflict with.
    /// Its parameters, up to six `&T` or `&mut T`, are all that it can reach.
    ///
    /// A resource that cannot cross threads needs [`exclusive`](Self::exclusive):
    /// ```compile_fail,E0277
    /// perro_jobs::GraphBuilder::new().job("count", |_: &std::cell::Cell<u32>| {});
    /// ```
    pub fn job<Params: Send, F: JobFn<Params> + Send>(
        &mut self,
        name: &'static str,
        mut work: F,
    ) -> &mut Self {
        let body = Body::Shared(Box::new(move |resources, slots| {
            let _span = spans::enter(&Site::job(name));
            // SAFETY: `Stretch` orders every conflicting job before or after this one, `compile`
            // refuses repeated parameters, and `Params: Send` lets the borrows cross threads.
            unsafe { work.call(resources, slots) }
        }));
        self.add(name, F::accesses(), body)
    }

    /// Adds a job that runs on the thread that calls [`Graph::run`], after every earlier job
    /// and before every later one.
    pub fn exclusive<Params, F: JobFn<Params>>(
        &mut self,
        name: &'static str,
        mut work: F,
    ) -> &mut Self {
        let body = Body::Exclusive(Box::new(move |resources, slots| {
            let _span = spans::enter(&Site::job(name));
            // SAFETY: `Graph::run` calls this on the thread that owns the resources while no
            // other job runs, and `compile` refuses repeated parameters.
            unsafe { work.call(resources, slots) }
        }));
        self.add(name, F::accesses(), body)
    }

    fn add(&mut self, name: &'static str, accesses: Vec<Access>, body: Body) -> &mut Self {
        self.jobs.push(Declared {
            name,
            accesses,
            body,
        });
        self
    }

    /// Finds each job's resources and works out which jobs wait for which.
    pub fn compile(self, resources: &Resources) -> Result<Graph, GraphError> {
        let mut stages = Vec::new();
        let mut shared = Vec::new();
        for job in self.jobs {
            let slots = job.find_slots(resources)?;
            match job.body {
                Body::Shared(body) => shared.push((job.accesses, slots, body)),
                Body::Exclusive(body) => {
                    stages.extend(Stage::shared(std::mem::take(&mut shared)));
                    stages.push(Stage::Exclusive { slots, body });
                }
            }
        }
        stages.extend(Stage::shared(shared));
        Ok(Graph { stages })
    }
}

impl Declared {
    fn find_slots(&self, resources: &Resources) -> Result<Vec<usize>, GraphError> {
        let mut slots = Vec::new();
        for access in &self.accesses {
            let (job, resource) = (self.name, access.name);
            let slot = resources.slot_of(access.id);
            let slot = slot.ok_or(GraphError::Missing { job, resource })?;
            if slots.contains(&slot) {
                return Err(GraphError::Twice { job, resource });
            }
            slots.push(slot);
        }
        Ok(slots)
    }
}

enum Stage {
    Shared(Box<Stretch>),
    Exclusive { slots: Vec<usize>, body: LocalBody },
}

impl Stage {
    fn shared(jobs: Vec<(Vec<Access>, Vec<usize>, SharedBody)>) -> Option<Self> {
        (!jobs.is_empty()).then(|| Self::Shared(Box::new(Stretch::new(jobs))))
    }
}

/// Compiled jobs, ready to run any number of times.
pub struct Graph {
    stages: Vec<Stage>,
}

impl Graph {
    /// Runs every job once, and allocates nothing.
    ///
    /// # Panics
    /// If a job does, once the jobs beside it have ended; those that wait for it do not run, and
    /// the graph stays usable. Also if `resources` are not those given to `compile`.
    pub fn run(&mut self, resources: &mut Resources) {
        for stage in &mut self.stages {
            match stage {
                Stage::Shared(stretch) => stretch.run(resources),
                Stage::Exclusive { slots, body } => body(resources, slots),
            }
        }
    }
}
