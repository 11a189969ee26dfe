//! CSV tables and translations.

forward!($ Csv in resource_api: csv_load = load, csv_load_bytes = load_bytes, csv_save = save);

forward!($ Localization in resource_api:
    /// `(ctx.res, key)`: the text in the current language, or else the key.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// locale_set!(ctx.res, Locale::FR);
    /// log_info!("{}", locale!(ctx.res, "menu.start"));
    /// # }
    /// ```
    locale = get_or_key,
    locale_in = get_for_locale_or_key,
    locale_set = set_locale,
    locale_get_current = locale,
);

forward!($ Nodes in runtime_api: bind_locale_text, bind_locale_placeholder);
