//! Opens a window and fetches its events, where the system owns the loop: they wait in a queue.

use crate::listener::Listener;
use crate::{Options, WindowError};
use std::sync::mpsc::{Receiver, Sender, channel};
use winit::application::ApplicationHandler;
use winit::error::OsError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

enum News {
    Opened(Result<Window, OsError>),
    Event(WindowEvent),
    Motion((f64, f64)),
}

pub(crate) struct Pump(Receiver<News>);

impl Pump {
    pub(crate) fn open(_: &Options<'_>, _: &mut Listener) -> Result<(Self, Window), WindowError> {
        let (send, news) = channel();
        let attributes = Some(WindowAttributes::default());
        host(
            EventLoop::new().map_err(WindowError::of)?,
            Reporter { attributes, send },
        )?;
        match news.try_recv() {
            Ok(News::Opened(window)) => Ok((Self(news), window.map_err(WindowError::of)?)),
            _ => Err(WindowError::of("the system has not started the game")),
        }
    }

    pub(crate) fn run(&mut self, listener: &mut Listener) {
        for news in self.0.try_iter() {
            match news {
                News::Opened(_) => {}
                News::Event(event) => listener.hear(event),
                News::Motion(by) => listener.hear_motion(by),
            }
        }
    }
}

/// The page's style sheet gives the canvas its size.
#[cfg(target_family = "wasm")]
fn host(event_loop: EventLoop<()>, mut reporter: Reporter) -> Result<(), WindowError> {
    use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
    reporter.attributes = reporter.attributes.map(|it| it.with_append(true));
    event_loop.spawn_app(reporter);
    Ok(())
}

/// UIKit's loop never returns, and would have to run the game's frames too.
#[cfg(target_os = "ios")]
fn host(_: EventLoop<()>, _: Reporter) -> Result<(), WindowError> {
    Err(WindowError::of("windows on iOS are not available yet"))
}

struct Reporter {
    /// Those of the window, until it is open.
    attributes: Option<WindowAttributes>,
    send: Sender<News>,
}

impl ApplicationHandler for Reporter {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(attributes) = self.attributes.take() {
            let _ = self
                .send
                .send(News::Opened(event_loop.create_window(attributes)));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let _ = self.send.send(News::Event(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            let _ = self.send.send(News::Motion(delta));
        }
    }
}
