mod battery;
mod wrong_rules;
