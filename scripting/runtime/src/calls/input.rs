//! The methods of `ctx.ipt`.
