; inherits c
(raw_string_content) @string
(template_declaration parameters: (_) @decoration)

; Parts
(optional_parameter_declaration declarator: (identifier)? @parameter.name default_value: (_) @parameter.default)
(reference_declarator (identifier) @parameter.name)
(variadic_declarator "..." @parameter.rest (identifier) @parameter.name)
(lambda_expression) @closure
(throw_statement (_) @raised)

; Definitions
(alias_declaration name: (_) @name type: (_) @bases) @type
(class_specifier name: (_) @declarator (base_class_clause)? @bases body: (_)) @class
(struct_specifier name: (_) @declarator (base_class_clause)? @bases body: (_)) @class
(lambda_expression) @body
