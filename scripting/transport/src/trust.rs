//! Whose certificates are trusted. Nothing turns the check off.

use crate::failed;
use perro_net::{HttpTLSMode, NetErrorKind, NetResult};
use rustls::RootCertStore;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use std::sync::Arc;

#[expect(
    deprecated,
    reason = "its successor is a large C library, which every game would have to build"
)]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The one or more certificates in `pem`.
pub(crate) fn certificates(pem: &str) -> NetResult<Vec<CertificateDer<'static>>> {
    let pem = pem.trim_start_matches('\u{feff}').as_bytes();
    let all: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem).collect();
    let all = all.map_err(failed(NetErrorKind::Invalid, "cannot read a certificate"))?;
    let none = || NetErrorKind::Invalid.because("the text holds no certificate in PEM");
    Some(all).filter(|it| !it.is_empty()).ok_or_else(none)
}

/// Those of `mode`, and the game's `own`.
pub(crate) fn roots(mode: HttpTLSMode, own: &[String]) -> NetResult<Vec<CertificateDer<'static>>> {
    let mut roots = match mode {
        HttpTLSMode::PlatformVerifier => rustls_native_certs::load_native_certs().certs,
        _ => webpki_root_certs::TLS_SERVER_ROOT_CERTS.to_vec(),
    };
    for pem in own {
        for certificate in certificates(pem)? {
            // A store that is made from a list passes over what it cannot read.
            let added = RootCertStore::empty().add(certificate.clone());
            added.map_err(failed(NetErrorKind::Invalid, "cannot use a certificate"))?;
            roots.push(certificate);
        }
    }
    Ok(roots)
}

/// The engine's list, and the game's `own`.
pub(crate) fn store(own: &[String]) -> NetResult<Arc<RootCertStore>> {
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(roots(HttpTLSMode::DefaultRustls, own)?);
    Ok(Arc::new(store))
}
