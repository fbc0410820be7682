package java

import (
	"sync"

	"github.com/smacker/go-tree-sitter/java"

	"skel/index/internal/syntax"
)

var grammar = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(java.GetLanguage(), kinds, fields) })

// Nodes that are handled alike share a kind. Those that start with t are keywords.
const (
	kComment = syntax.FirstKind + iota
	kPackage
	kImport
	kAsterisk
	kModule
	kClass
	kInterface
	kEnum
	kRecord
	kBody
	kEnumConstant
	kMethod
	kConstructor
	kField
	kLocal
	kDeclarator
	kModifiers
	kAnnotation
	kAnnotationArguments
	kElementPair
	kElementArray
	kSupers
	kTypeList
	kTypeParameters
	kTypeParameter
	kTypeBound
	kParameter
	kSpreadParameter
	kInferredParameters
	kDimensions
	kTypeIdentifier
	kScopedType
	kGenericType
	kArrayType
	kAnnotatedType
	kWildcard
	kTypeArguments
	kPrimitive
	kBlock
	kScope
	kForEach
	kResource
	kCatchParameter
	kCatchType
	kIf
	kSwitch
	kSwitchGroup
	kSwitchLabel
	kExpressionStatement
	kReturn
	kYield
	kJump
	kLabeled
	kTypePattern
	kRecordPattern
	kInstanceof
	kIdentifier
	kScopedIdentifier
	kFieldAccess
	kCall
	kConstructorCall
	kNew
	kNewArray
	kArrayInitializer
	kArguments
	kMethodReference
	kLambda
	kCast
	kParenthesized
	kTernary
	kAssignment
	kArrayAccess
	kClassLiteral
	kThis
	kSuper
	kString
	kUnary
	kUpdate
	kBinary
	kLiteral
	tPublic
	tProtected
	tPrivate
	tStatic
	tFinal
	tAbstract
)

const (
	fAlternative syntax.Field = 1 + iota
	fArguments
	fArray
	fBody
	fCondition
	fConsequence
	fConstructor
	fDimensions
	fElement
	fField
	fKey
	fLeft
	fName
	fObject
	fParameters
	fRight
	fType
	fValue
)

var kinds = map[string]syntax.Kind{
	"line_comment": kComment, "block_comment": kComment, "package_declaration": kPackage,
	"import_declaration": kImport, "asterisk": kAsterisk, "module_declaration": kModule, "class_declaration": kClass,
	"interface_declaration": kInterface, "annotation_type_declaration": kInterface, "enum_declaration": kEnum,
	"record_declaration": kRecord, "class_body": kBody, "interface_body": kBody, "enum_body": kBody,
	"annotation_type_body": kBody, "enum_constant": kEnumConstant, "method_declaration": kMethod,
	"annotation_type_element_declaration": kMethod, "constructor_declaration": kConstructor,
	"compact_constructor_declaration": kConstructor, "field_declaration": kField, "constant_declaration": kField,
	"local_variable_declaration": kLocal, "variable_declarator": kDeclarator, "modifiers": kModifiers,
	"annotation": kAnnotation, "marker_annotation": kAnnotation, "annotation_argument_list": kAnnotationArguments,
	"element_value_pair": kElementPair, "superclass": kSupers, "super_interfaces": kSupers,
	"extends_interfaces": kSupers, "type_list": kTypeList, "type_parameters": kTypeParameters,
	"type_parameter": kTypeParameter, "type_bound": kTypeBound, "formal_parameter": kParameter,
	"spread_parameter": kSpreadParameter, "inferred_parameters": kInferredParameters, "dimensions": kDimensions,
	"dimensions_expr": kDimensions, "type_identifier": kTypeIdentifier, "scoped_type_identifier": kScopedType,
	"generic_type": kGenericType, "array_type": kArrayType, "annotated_type": kAnnotatedType, "wildcard": kWildcard,
	"type_arguments": kTypeArguments, "integral_type": kPrimitive, "floating_point_type": kPrimitive,
	"boolean_type": kPrimitive, "void_type": kPrimitive, "block": kBlock, "constructor_body": kBlock,
	"switch_block": kBlock, "for_statement": kScope, "try_with_resources_statement": kScope, "catch_clause": kScope,
	"switch_rule": kScope, "enhanced_for_statement": kForEach, "resource": kResource,
	"catch_formal_parameter": kCatchParameter, "catch_type": kCatchType, "if_statement": kIf, "while_statement": kIf,
	"switch_expression": kSwitch, "switch_block_statement_group": kSwitchGroup, "switch_label": kSwitchLabel,
	"expression_statement": kExpressionStatement, "return_statement": kReturn, "yield_statement": kYield,
	"break_statement": kJump, "continue_statement": kJump, "labeled_statement": kLabeled, "type_pattern": kTypePattern,
	"record_pattern_component": kTypePattern, "record_pattern": kRecordPattern, "instanceof_expression": kInstanceof,
	"identifier": kIdentifier, "scoped_identifier": kScopedIdentifier, "field_access": kFieldAccess,
	"method_invocation": kCall, "explicit_constructor_invocation": kConstructorCall,
	"object_creation_expression": kNew, "array_creation_expression": kNewArray, "array_initializer": kArrayInitializer,
	"argument_list": kArguments, "method_reference": kMethodReference, "lambda_expression": kLambda,
	"cast_expression": kCast, "parenthesized_expression": kParenthesized, "ternary_expression": kTernary,
	"assignment_expression": kAssignment, "array_access": kArrayAccess, "class_literal": kClassLiteral, "this": kThis,
	"super": kSuper, "string_literal": kString, "unary_expression": kUnary, "binary_expression": kBinary,
	"update_expression": kUpdate, "null_literal": kLiteral, "true": kLiteral, "false": kLiteral, "character_literal": kLiteral,
	"decimal_integer_literal": kLiteral, "hex_integer_literal": kLiteral, "decimal_floating_point_literal": kLiteral,
	"octal_integer_literal": kLiteral, "binary_integer_literal": kLiteral, "hex_floating_point_literal": kLiteral,
	"'public'": tPublic, "'protected'": tProtected, "'private'": tPrivate, "'static'": tStatic, "'final'": tFinal, "'abstract'": tAbstract,
	"element_value_array_initializer": kElementArray,
}

var fields = map[string]syntax.Field{
	"alternative": fAlternative, "arguments": fArguments, "array": fArray, "body": fBody, "condition": fCondition,
	"consequence": fConsequence, "constructor": fConstructor, "dimensions": fDimensions, "element": fElement,
	"field": fField, "key": fKey, "left": fLeft, "name": fName, "object": fObject, "parameters": fParameters,
	"right": fRight, "type": fType, "value": fValue,
}
