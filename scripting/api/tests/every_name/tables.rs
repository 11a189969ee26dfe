//! CSV tables and translations.

use crate::any;
use perro_api::prelude::*;

fn tables<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, csv: &'static Csv) {
    let (mut buf, result) = (CsvBuf::new(["a"]), any::<CSVQueryResult>());
    let row: CSVQueryRow = result.row(0).or(result.iter().next()).unwrap();
    gives! {
        &'static Csv:
            csv_load!(ctx.res, "a"), ctx.res.Csv().load(res_path!("res://a.csv")), ctx.res.Csv().load_hashed(0),
            csv_load_bytes!(ctx.res, b"a"), ctx.res.Csv().load_bytes(b"a");
        Result<(), String>:
            csv_save!(ctx.res, "a", &buf), ctx.res.Csv().save("a", &buf),
            buf.push_row(["a"]), buf.set(0, 0, "a"), buf.set_by_header(0, "a", String::new());
        usize: csv.row_count(), csv.col_count(), buf.row_count(), buf.col_count(), result.len(), row.len(), row.source_row();
        bool: csv.is_empty(), buf.is_empty(), result.is_empty();
        &[CsvCell]: csv.headers(), &[CsvCell { text: "a", hash: 0 }];
        &[CsvRow]: csv.rows();
        Option<usize>: csv.header_index("a"), csv.header_index_hash(0), buf.header_index("a");
        Option<&'static str>:
            csv.get(0, 0), csv.get_by_header(0, "a"), csv.get_by_header_hash(0, 0), csv.rows()[0].get(0), row.get(0), row.get_header("a");
        Option<&str>: buf.get(0, 0), buf.get_by_header(0, "a");
        Option<&'static CsvRow>: csv.row(0), csv.find_primary("a"), csv.find_primary_hash(0), csv.find(0, "a"), csv.find_hash(0, 0);
        CsvBuf: csv.to_buf(), CsvBuf::from_bytes(b"a").unwrap();
        Result<String, String>: buf.to_text();
        Result<Vec<u8>, String>: buf.to_bytes();
        CSVQuery:
            csv.query().select(&["a"]).where_eq("a", "b").where_ne("a", "b").where_contains("a", "b").where_starts_with("a", "b"),
            csv.query().where_lt("a", 1.0).where_le("a", 1.0).where_gt("a", 1.0).where_ge("a", 1.0).where_in("a", &["b"]),
            csv.query().or_where_eq("a", "b").or_where_ne("a", "b").or_where_contains("a", "b").or_where_starts_with("a", "b"),
            csv.query().or_where_lt("a", 1.0).or_where_le("a", 1.0).or_where_gt("a", 1.0).or_where_ge("a", 1.0).or_where_in("a", &["b"]),
            csv.query().order_by("a", CsvOrder::Asc).order_by_num("a", CsvOrder::Desc).order_by_asc("a").order_by_desc("a"),
            csv.query().order_by_num_asc("a").order_by_num_desc("a").limit(1);
        CSVQueryResult: any::<perro_api::csv::CSVQuery>().run();
    }
}

fn translations<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        &str: locale!(ctx.res, "a"), locale_in!(ctx.res, Locale::FR, "a"), Locale::Custom("pt-br").code();
        Option<&str>: ctx.res.Localization().get("a"), ctx.res.Localization().get_for_locale(Locale::EN, "a");
        Locale: locale_get_current!(ctx.res), ctx.res.Localization().locale(), Locale::from_code("de");
        bool:
            locale_set!(ctx.res, Locale::ES), locale_set!(ctx.res, "es"), ctx.res.Localization().set_locale(Locale::JA),
            bind_locale_text!(ctx.run, id, "a"), ctx.run.Nodes().bind_locale_text(id, "a"),
            bind_locale_placeholder!(ctx.run, id, "a"), ctx.run.Nodes().bind_locale_placeholder(id, "a");
    }
}
